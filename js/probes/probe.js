// @ts-check
// What the tests and the benchmarks call directly. Its bundle leaves these in the global `lab`.
export * from "../../solitaire_lab/web/built/constants.js";
export { Choices } from "../choice/choice.js";
export * from "../common/estimate.js";
export { rulesName } from "../common/names.js";
export * from "../common/speaker.js";
export * from "../engine/chances.js";
export * from "../engine/counting.js";
export * from "../engine/endings.js";
export * from "../engine/impossible.js";
export * from "../engine/interval.js";
export * from "../engine/janine.js";
export * from "../engine/players.js";
export * from "../engine/search.js";
export * from "../engine/shuffle.js";
export * from "../explorer/published.js";
export * from "../explorer/study.js";
export * from "../hosts/apps.js";
export * from "../table/frames.js";
