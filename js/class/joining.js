// @ts-check
/*! Includes uqr (MIT licence; copyright Project Nayuki, and 2023 Anthony Fu). */
// The projector's first step: the pupils' address, as a QR code and in large type.
import { encode } from "uqr";
import { button, fill, html, svg } from "../common/dom.js";

const QUIET_ZONE = 4; // white modules around the code
const LONG_ADDRESS = 36; // characters

/**
 * @param {string} address
 * @param {string} name
 */
function qrCode(address, name) {
  const { data, size } = encode(address, { ecc: "M", border: QUIET_ZONE });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    { class: "class-qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": name },
    svg("rect", { width: size, height: size, fill: "white" }),
    svg("path", { d: modules.join(""), fill: "black" }),
  );
}

/** @param {URL} address */
const isThisComputers = ({ protocol, hostname }) =>
  protocol === "file:" || /^(localhost|127\..*|\[::1\])$/.test(hostname);

/**
 * @param {Say} say
 * @param {Ledger} ledger
 * @returns {ClassScreen}
 */
export function joinScreen(say, ledger, heading = say("class.join")) {
  const element = html("section", { class: "class-join" });
  let turn = 0;
  const another = button(say("class.join.another"), () => {
    turn++;
    draw();
    another.focus();
  });

  function draw() {
    const { addresses, room } = ledger;
    const address = addresses[turn % addresses.length];
    const pieces = address.match(/^\w+:\/\/|.[^/?#&]*/g)?.map((piece) => [piece, html("wbr")]);
    const kind = address.length > LONG_ADDRESS ? "class-address class-long" : "class-address";
    const words = html(
      "div",
      {},
      html("h2", {}, heading),
      html("a", { class: kind, href: address, target: "_blank" }, pieces),
      room && html("p", { role: "status" }, say("class.join.joined", { count: room.joined })),
      isThisComputers(new URL(address)) && html("p", {}, say("class.join.unreachable")),
      addresses.length > 1 && another,
    );
    fill(element, qrCode(address, say("class.join.picture")), words);
  }

  return { element, draw };
}
