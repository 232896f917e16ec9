// @ts-check
// anywidget only loads a script. The state and the messages go through the box around it: in a
// browser that stalls for two seconds, anywidget drops all that its own model is sent from then on.

/**
 * The model of the box that a `Script` in widgets/app.py runs for.
 * @param {any} script the anywidget's own model
 */
export const boxOf = (script) => script.widget_manager.get_model(script.get("box"));
