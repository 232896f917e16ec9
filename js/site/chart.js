// A lesson's chart with menus. The notebook stores a picture for each combination of choices.
import { html } from "../common/dom.js";
import { controls, menu } from "../common/form.js";

export function mountChart(element, { menus, charts }) {
  const chosen = menus.map(({ start }) => start);
  const image = html("img");
  const draw = () => {
    // The last menu turns fastest, as in itertools.product.
    const place = menus.reduce((sum, { options }, i) => sum * options.length + chosen[i], 0);
    const { alt, png, width } = charts[place];
    Object.assign(image, { alt, src: `data:image/png;base64,${png}` }, width && { width });
  };
  const parts = menus.map(({ label, options }, i) => {
    const part = menu(label, (option) => {
      chosen[i] = option;
      draw();
    });
    part.show(
      options.map((text, option) => [text, option]),
      chosen[i],
    );
    return part;
  });
  draw();
  element.append(
    html(
      "div",
      { class: "sl-themed" },
      controls(...parts),
      html("div", { "aria-live": "polite" }, image),
    ),
  );
}
