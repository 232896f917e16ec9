import { render } from "./table.js";

export default { render };
