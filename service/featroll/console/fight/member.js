// One character in a line-up: their number, their wounds, their part and what their powers do.

import { button, fill, h, option, warning } from "../dom.js";
import { field } from "../form/inputs.js";
import { characterOf } from "../roster.js";
import { member as fieldOf, itemOf } from "../schema.js";
import { findFighter } from "../stock.js";
import { label } from "../words.js";
import { powersOf } from "./muster.js";
import { drawPowers } from "./parts.js";

const unfolded = new Set();

export function check(title, checked, key, set, disabled = false) {
  const box = h("input", { type: "checkbox", checked, disabled, "data-key": key, onchange: () => set(box.checked) });
  return h("label.check", null, box, title);
}

export function covers(game) {
  return fieldOf(itemOf(fieldOf(game.topics.scene.operations.start.input, "combatants")), "cover").enum;
}

/** What a character would bring into the fight, in a few words each. */
function wounds({ sheet, status }) {
  const lost = (status?.meters ?? []).filter(({ current, full }) => full != null && current < full);
  const states = new Set([status?.condition, ...(sheet.conditions ?? []), sheet.stunned && "STUNNED"].filter(Boolean));
  return [
    ...lost.map(({ name, current, full }) => `${name} ${current} of ${full}`),
    ...[...states].map(label),
    ...(sheet.complications ?? []).map((each) => each.label ?? label(each.slot)),
  ];
}

/** `leave()` takes them off their side. */
export function drawMember(fight, member, leave) {
  const { game, record } = fight;
  const { id, count, cover, bystander } = member;
  const fighter = findFighter(game, id);
  const { name } = fighter;
  const set = (changes) => fight.amend(() => Object.assign(member, changes));
  const step = (sign, by, words) =>
    button(sign, () => (count + by ? set({ count: count + by }) : leave()), { "aria-label": `${words} ${name}`, "data-key": `${words} ${id}` });
  const hurt = h("ul.fight-states", { "aria-label": `${name}'s wounds` });
  // The estimate reports a sheet that cannot be read.
  if (!record.rested) characterOf(game, fighter).then((character) => fill(hurt, wounds(character).map((words) => h("li.state", null, words))), () => {});

  const shelter = h("select", { "data-key": `cover ${id}`, onchange: () => set({ cover: shelter.selectedIndex ? shelter.value : undefined }) });
  fill(shelter, covers(game).map((each) => option(each, label(each)))).value = cover ?? covers(game)[0];
  const powers = h("div");
  const explain = () => powersOf(game, fighter).then(drawPowers, warning).then((nodes) => fill(powers, nodes));
  const part = [bystander && "Bystander", cover && `${label(cover)} cover`].filter(Boolean).join(" · ");
  const more = h(
    "details",
    { open: unfolded.has(id), ontoggle: () => (more.open ? unfolded.add(id) && explain() : unfolded.delete(id)) },
    h("summary", { "data-key": `more ${id}` }, part || "Cover and powers"),
    h("div.fields.brief", null, field("Cover", {}, shelter), check("A bystander", bystander, `role ${id}`, (on) => set({ bystander: on || undefined }))),
    powers,
  );
  const copies = count > 1 && h("small.quiet", null, ` × ${count}, not saved`);
  return h("li", { "aria-label": name }, h("span", null, h("b", null, name), copies), step("−", -1, "One fewer"), step("+", 1, "One more"), hurt, more);
}
