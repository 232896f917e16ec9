// @ts-check
// The worker of the chance from here: it is sent a position, and answers with its endings.
import { endingsFrom } from "../engine/endings.js";

self.onmessage = ({ data }) => self.postMessage(endingsFrom(data));
