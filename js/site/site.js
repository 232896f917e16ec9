// Every page's script: it brings the live parts to life, and then eases the reading.
import "../common/theme.css";
import { mountClass } from "../class/mounting.js";
import { headingInAddress, isReturn } from "../common/address.js";
import { mount } from "../hosts/apps.js";
import { pageSpeaker } from "../common/language.js";
import { started } from "../common/started.js";
import { mountChart } from "./chart.js";
import { keepPlace } from "./place.js";
import { easeReading } from "./reading.js";
import { workTabs } from "./tabs.js";
import { translate } from "./translating.js";
import "../class/class.css";
import "./site.css";
import "./article.css";
import "./front.css";

const MOUNTS = {
  stepper: mount,
  janine: mount,
  explorer: mount,
  chart: mountChart,
  kit: mountClass,
  pool: mountClass,
};

const say = pageSpeaker();
translate(say);
document.querySelectorAll(".tabs").forEach(workTabs);

// A part's key, under which the address holds its deal, is its kind and its turn: stepper, stepper2.
const turns = {};
for (const element of document.querySelectorAll(".live")) {
  const settings = { ...JSON.parse(element.dataset.settings), language: say.language };
  const { kind } = settings;
  turns[kind] = (turns[kind] ?? 0) + 1;
  try {
    MOUNTS[kind](element, settings, { key: turns[kind] > 1 ? `${kind}${turns[kind]}` : kind });
  } catch (error) {
    reportError(error); // the rest of the page still works
  }
}

started();
easeReading();
keepPlace();

// A browser finds no heading in an address that holds deals too. A reload keeps its own place.
const goToHeading = () =>
  location.hash.includes("=") && document.getElementById(headingInAddress())?.scrollIntoView();
if (!isReturn()) goToHeading();
addEventListener("hashchange", goToHeading);
