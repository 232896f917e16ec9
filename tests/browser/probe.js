// @ts-check
// What the tests and the benchmarks call directly. Its bundle leaves these in the global `lab`.
export * from "../../solitaire_lab/web/built/constants.js";
export * from "../../solitaire_lab/web/engine/chances.js";
export * from "../../solitaire_lab/web/engine/counting.js";
export * from "../../solitaire_lab/web/engine/endings.js";
export * from "../../solitaire_lab/web/engine/impossible.js";
export * from "../../solitaire_lab/web/engine/interval.js";
export * from "../../solitaire_lab/web/engine/janine.js";
export * from "../../solitaire_lab/web/engine/players.js";
export * from "../../solitaire_lab/web/engine/search.js";
export * from "../../solitaire_lab/web/engine/shuffle.js";
export * from "../../solitaire_lab/web/frontend/apps.js";
export * from "../../solitaire_lab/web/frontend/estimate.js";
export * from "../../solitaire_lab/web/frontend/frames.js";
export { rulesName } from "../../solitaire_lab/web/frontend/names.js";
export * from "../../solitaire_lab/web/frontend/published.js";
export * from "../../solitaire_lab/web/frontend/speaker.js";
export * from "../../solitaire_lab/web/frontend/study.js";
