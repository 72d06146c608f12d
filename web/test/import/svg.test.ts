import assert from "node:assert/strict";
import { test } from "node:test";
import { type BodyDef, World } from "hazumi";
import { fromSvg, type SvgOptions } from "hazumi/import";

const svg = (inside: string, attributes = 'width="100" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="urn:i" ${attributes}>${inside}</svg>`;

/** The engine must take whatever the importer gives. */
function read(text: string, options: SvgOptions = {}) {
  const warnings: string[] = [];
  const scene = fromSvg(text, { onWarning: (message) => warnings.push(message), ...options });
  const world = new World(scene);
  const masses = world.bodies().map((body) => body.mass);
  return { size: scene.size, bodies: scene.bodies as BodyDef[], warnings, masses };
}

test("the size follows from units, the view box, an option or the shapes", () => {
  const dot = '<circle cx="10" cy="5" r="2"/>';
  const cases: [attributes: string, options: SvgOptions, size: number[], position: number[]][] = [
    ['width="25.4mm" height="0.5in" viewBox="0 0 20 10"', {}, [96, 48], [48, 24]],
    ['viewBox="5,0,20,10"', {}, [20, 10], [5, 5]],
    ['width="100%" height="100%" viewBox="0 0 20 10"', {}, [20, 10], [10, 5]],
    ['width="60" viewBox="0 0 20 10"', {}, [60, 30], [30, 15]],
    ['viewBox="0 0 20 10"', { size: [200, 200] }, [200, 200], [100, 100]],
    ["", {}, [12, 7], [10, 5]],
  ];
  for (const [attributes, options, ...expected] of cases) {
    const { size, bodies } = read(svg(dot, attributes), options);
    assert.deepEqual([size, bodies[0].position], expected, attributes);
  }
});

test("colours follow the cascade", () => {
  const sheet =
    "<style>/* a */ #a{fill:#00f} .b,.c{fill:red} rect{fill:lime} .d{fill:#123!important}</style>";
  const cases = [
    ['id="a" class="b"', "#0000ff"],
    ['class="x c" fill="blue"', "#ff0000"],
    ['class="d" style="fill:blue"', "#112233"],
    ['style="fill:#C83C32;fill:color(display-p3 0.7 0.3 0.2);fill-opacity:1;"', "#c83c32"],
    ['color="navy" style="FILL : currentColor; fill-opacity: 50%"', "#00008080"],
    ['style="--main: gold; fill: var(--main, red)"', "#ffd700"],
    ['style="fill:url(#late)"', "#008080"],
  ];
  const gradients =
    '<linearGradient id="early"><stop style="stop-color:teal"/></linearGradient><radialGradient id="late" href="#early"/>';
  const { bodies } = read(
    svg(sheet + gradients + cases.map(([it]) => `<rect width="5" height="5" ${it}/>`).join("")),
  );
  assert.deepEqual(
    bodies.map(({ fill }) => fill),
    cases.map(([, fill]) => fill),
  );
});

test("options pick what moves, is joined and is left out", () => {
  const text = svg(`<rect id="floor" y="90" width="100" height="10"/>
    <g inkscape:label="Toys"><g id="cart"><rect id="bed" width="20" height="5"/><circle cx="5" cy="30" r="3"/></g>
    <g id="crate"><rect x="50" width="4" height="4"/></g></g><rect class="sky" width="100" height="100"/>`);
  const { bodies, masses, warnings } = read(text, {
    dynamic: ["Toys", "toy"],
    join: ["cart"],
    skip: ["sky"],
  });
  assert.deepEqual(
    bodies.map(({ name, type }) => `${name} ${type}`),
    ["floor fixed", "cart dynamic", "crate dynamic"],
  );
  assert.deepEqual(
    bodies[1].shapes?.map(({ name, position }) => [name, position]),
    [
      ["bed", [2.5, -13.75]],
      [undefined, [-2.5, 13.75]],
    ],
  );
  assert.ok(Math.abs(masses[1] - (100 + 9 * Math.PI)) < 1e-9);
  assert.deepEqual(warnings, ['dynamic has "toy", but nothing that is drawn has that name']);
  assert.equal(read(text, { join: true }).bodies.length, 1);
});

test("an outline is a wire unless it is picked as solid", () => {
  const text = svg('<rect id="ground" width="30" height="20" fill="none" stroke="red"/>');
  assert.ok(Math.abs(read(text, { dynamic: true }).masses[0] - 100) < 4);
  const { masses, bodies } = read(text, { dynamic: true, solid: ["ground"] });
  assert.deepEqual([masses[0], bodies[0].fill], [600, "none"]);
});

test("what is left out is named", () => {
  const cases = [
    ['<text id="title">Hi</text>', '<text id="title"> is left out'],
    ['<image href="photo.png"/>', "<image> is left out"],
    ["<script>throw 1</script>", "<script> is left out"],
    ['<use id="far" href="other.svg#a"/>', "not in this file"],
    ['<g id="loop"><use href="#loop"/></g>', "a <use> of itself"],
    ['<g id="layer" display="none"><circle r="5"/></g>', '<g id="layer"> is left out: it is hidden'],
    ['<rect width="0" height="5"/>', "no size"],
    ['<circle r="1e30"/>', "beyond"],
    ['<circle r="5" transform="scale(0)"/>', "no size"],
    ['<path d="M0 0h9v9v-9z"/>', "no area"],
    ['<path d="M0 0h9v9zM0 0h9v9z" fill-rule="evenodd"/>', "no area"],
    ['<g clip-path="url(#a)"/>', "clip-path"],
    ["<style>rect:hover{fill:red}</style>", "rect:hover"],
  ];
  for (const [inside, warning] of cases) {
    const { bodies, warnings } = read(svg(inside));
    assert.deepEqual([bodies, warnings.length], [[], 1], inside);
    assert.ok(warnings[0].includes(warning), warnings[0]);
  }
});

test("names that a scene would refuse are dropped, and a slip in a path keeps what came before", () => {
  const { bodies, warnings } = read(
    svg(["a", "a", "pointer"].map((id) => `<path id="${id}" d="M0 0h9v9L3"/>`).join("")),
  );
  assert.deepEqual(
    bodies.map(({ name }) => name),
    ["a", undefined, undefined],
  );
  assert.equal(warnings.filter((message) => message.includes("cut short")).length, 2);
});

test("a byte-order mark, a prefix or Illustrator's switch changes nothing", () => {
  const dot = '<circle r="5"/>';
  for (const text of [
    `\ufeff\r\n<?xml version="1.0"?>\r\n${svg(dot)}`,
    '<s:svg xmlns:s="http://www.w3.org/2000/svg"><s:circle r="5"/></s:svg>',
    svg(`<switch><foreignObject requiredExtensions="urn:a"/><g>${dot}</g></switch>`),
  ]) {
    assert.deepEqual(read(text).bodies, read(svg(dot)).bodies);
  }
});

test("bad input names its field", () => {
  const copies = Array.from(
    { length: 20 },
    (_, n) => `<g id="g${n + 1}">${`<use href="#g${n}"/>`.repeat(5)}</g>`,
  );
  const cases: [unknown, unknown, RegExp][] = [
    ["<svg><g></svg>", {}, /^text is not well-formed XML.*line 1/],
    ["<html/>", {}, /^text must be an SVG file/],
    [new Uint8Array(1), {}, /^text must be the text/],
    [svg(`${"<g>".repeat(30_000)}${"</g>".repeat(30_000)}`), {}, /^text nests/],
    [svg(`<g id="g0"/>${copies.join("")}`), {}, /^text draws more than/],
    [svg(""), { dynamic: "ball" }, /^dynamic must be/],
    [svg(""), { tolerance: 0 }, /^tolerance must be/],
    [svg(""), { moving: true }, /^moving is not an option/],
  ];
  for (const [text, options, message] of cases) {
    assert.throws(() => fromSvg(text as string, options as SvgOptions), { name: "HazumiError", message });
  }
});

test("a frame's fill is the background, so a ball in front of it falls freely", () => {
  const [back, ball] = [
    '<rect width="100" height="100" fill="red"/>',
    '<circle id="b" cx="50" cy="20" r="5"/>',
  ];
  for (const size of [undefined, [300, 200]]) {
    const warnings: string[] = [];
    const onWarning = (message: string) => warnings.push(message);
    const scene = fromSvg(svg(`<g id="Frame 1">${back}${ball}</g>`), { dynamic: true, size, onWarning });
    assert.deepEqual([scene.background, scene.bodies?.map(({ name }) => name)], ["#ff0000", ["b"]]);
    assert.match(warnings.join(), /background/);
  }
  const kept = [
    back,
    ball + back,
    back.replace('height="100"', 'height="90"') + ball,
    back.replace("fill", 'fill="none" stroke') + ball,
  ];
  assert.deepEqual(
    kept.map((inside) => read(svg(inside)).bodies.length),
    [1, 2, 2, 2],
  );
  assert.equal(read(svg(back + ball), { join: true }).bodies[0].shapes?.length, 2);
});

test("a layer is picked by the name that Illustrator or Figma shows, however its id spells that", () => {
  const ids = {
    my_ball: "my_x5F_ball_1_",
    "1st block": "_x31_st_block",
    ramp: "ramp_00000012345678901234567890000001234567890123456789_",
    Tür: "T&#195;&#188;r",
  };
  for (const [name, id] of Object.entries(ids)) {
    const { bodies, warnings } = read(svg(`<circle id="${id}" r="5"/><circle id="other" r="5"/>`), {
      dynamic: [name],
    });
    assert.deepEqual([bodies.map(({ type }) => type), warnings], [["dynamic", "fixed"], []], name);
  }
});
