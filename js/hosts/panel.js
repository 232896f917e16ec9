// @ts-check
// Nothing to see: it brings the styles of a panel of ipywidgets controls.
import "../common/theme.css";
import "./panel.css";

export default { render() {} };
