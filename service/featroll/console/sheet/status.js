// How a character stands: what they have left, and whether they can act.

import { h } from "../dom.js";
import { figure } from "../words.js";

export function drawStatus(status) {
  const meter = ({ name, current, full }) =>
    h("div", null, h("dt", null, name), h("dd", null, figure(current), full != null && ` of ${figure(full)}`));
  const remarks = [status?.reason, ...(status?.notes ?? [])].filter(Boolean);
  return [
    remarks.length > 0 && h("p.caveat", null, remarks.join(" ")),
    status?.meters?.length > 0 && h("dl.facts.meters", null, status.meters.map(meter)),
  ];
}
