// @ts-check
/*! Includes jsQR (Apache License 2.0; Cosmo Wolfe). */
// Reads a QR code from a screenshot, as a phone's camera would.
import jsQR from "jsqr";

/** @param {number[]} png */
export async function readQr(png) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas?.drawImage(picture, 0, 0);
  return canvas && jsQR(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
}
