/** Bodies match the elements that the browser shows, and go on matching as the page changes. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../support/checks.ts";
import { allNear, block, boxWith, useDom } from "./support.ts";

const open = useDom();

test("elements fall as bodies do, pile up on the floor, and move nothing else", async () => {
  const page = await open(
    `${boxWith(
      `${block("low", [20.5, 100.25, 100, 40])}${block("high", [40, 10, 60, 20], "transition: all 5s")}
       <div id="wide" style="position: absolute; top: 200px; width: 100%; height: 10px"></div>
       <a id="link" href="#" style="margin-left: 250px">A link</a><script></script>`,
      "border: 7px solid; padding: 10px",
    )}<p id="after">After</p>`,
  );
  const seen = await page.evaluate(async () => {
    const after = edges("after");
    const { world } = await start();
    const { x, y } = attached.body(byId("low")) ?? { x: 0, y: 0 };
    display.run(13);
    const time = world.time - (1 - world.blend) / 60;
    const falling = [time, edges("low")[1], edges("high")[1]];
    settle();
    const floors = ["wide", "link", "low", "high"].map((id) => edges(id)[3]);
    return { start: [x, y], falling, floors, after: [after, edges("after")], count: world.bodyCount };
  });
  allNear(seen.start, [70.5, 120.25], 1e-3);
  const [time, ...tops] = seen.falling;
  near(time, 0.19, 0.02);
  allNear(tops, [100.25 + 360 * time ** 2, 10 + 360 * time ** 2], 0.05);
  allNear(seen.floors, [320, 310, 310, 270], 0.5);
  assert.deepEqual(seen.after[1], seen.after[0]);
  assert.equal(seen.count, 4 + 4);
});

test("a body covers what the browser shows, whatever the corners and transforms", async () => {
  const styles = [
    "border-radius: 12px",
    "border-radius: 50%",
    "border-radius: 50%; width: 60px",
    "border-radius: calc(infinity * 1px)",
    "border-radius: 200px 0 100px 10px",
    "border-radius: 40px 10px / 10px 30px",
    "border-radius: calc(10% + 5px) min(50%, max(10%, 20px))",
    "border: 5px solid; padding: 10%; overflow: scroll",
    "transform: translate(-50%, 20%) rotate(20deg); transform-origin: 0 0",
    "translate: calc(10% - 20px) 30%; rotate: -0.1turn; transform-origin: right 10px",
  ];
  const page = await open(boxWith(""));
  const misses = await page.evaluate(
    async (blocks) => {
      const misses: string[] = [];
      await start({ gravity: [0, 0] });
      for (const [index, html] of blocks.entries()) {
        box.style.cssText += index % 2 ? "scale: 0.8; rotate: 10deg" : "scale: none; rotate: none";
        box.innerHTML = html;
        const body = attached.body(byId("it"));
        if (!body) throw new Error(`no body for ${html}`);
        body.set({ position: [190, 160], angle: body.angle + 7.2 });
        display.run(1);
        // Marks, laid out by the browser, take points of the world to the screen.
        const mark = box.appendChild(document.createElement("i"));
        const covers = (x: number, y: number) => attached.world.queryPoint([x, y]).includes(body);
        let inside = 0;
        for (let sample = 0; sample < 400; sample++) {
          const [x, y] = [100 + 180 * ((sample * 0.7549) % 1), 70 + 180 * ((sample * 0.5698) % 1)];
          // Hit testing works in whole pixels.
          const round = [-2, 2].flatMap((dx) => [-2, 2].map((dy) => covers(x + dx, y + dy)));
          if (round.includes(!covers(x, y))) continue;
          mark.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
          const at = mark.getBoundingClientRect();
          if ((document.elementFromPoint(at.x, at.y) === byId("it")) !== covers(x, y)) misses.push(html);
          inside += Number(covers(x, y));
        }
        if (inside < 20) misses.push(`too little of ${html}`);
      }
      return [...new Set(misses)];
    },
    styles.map((style) => block("it", [120, 80, 120, 60], style)),
  );
  assert.deepEqual(misses, []);
});

test("elements that come, go, hide and grow are followed, and the rest stay where they lie", async () => {
  const page = await open(
    `<style>#box > * { width: 60px; height: 20px } .gone { display: none }</style>
    ${boxWith(`<p id="a"></p><p id="b" style="margin-left: 100px"></p><a id="c" style="margin-left: 200px">c</a>`)}`,
  );
  const seen = await page.evaluate(async () => {
    const { world } = await start();
    settle();
    const [a, c, lying] = [byId("a"), byId("c"), edges("b")];
    const counts: number[] = [];
    const change = async (edit: () => void) => {
      edit();
      await rendered();
      counts.push(world.bodyCount - 4);
    };
    await change(() => a.remove());
    const unmoved = edges("b");
    await change(() => c.classList.add("gone"));
    const display = getComputedStyle(c).display;
    await change(() => c.classList.remove("gone"));
    const style = a.getAttribute("style");
    await change(() => box.append(a));
    const body = attached.body(byId("b"));
    await change(() => box.append(byId("b")));
    await change(() => byId("b").style.setProperty("height", "50px"));
    settle();
    const floors = ["a", "b", "c"].map((id) => edges(id)[3]);
    return {
      counts,
      lying,
      unmoved,
      display,
      style,
      floors,
      kept: body === attached.body(byId("b")),
      mass: body?.mass,
    };
  });
  assert.deepEqual(seen.counts, [2, 1, 2, 3, 3, 3]);
  allNear(seen.unmoved, seen.lying, 0.02);
  allNear(seen.floors, [300, 300, 300], 0.5);
  assert.deepEqual([seen.display, seen.style, seen.kept, seen.mass], ["none", null, true, 60 * 50]);
});

test("a heap follows a container that shrinks, grows, hides and comes back", async () => {
  const blocks = Array.from({ length: 20 }, (_, index) =>
    block(
      `b${index}`,
      [10 + 38 * (index % 10), 20 + 50 * Math.floor(index / 10), 30, 30],
      "border-radius: 50%",
    ),
  );
  const page = await open(boxWith(blocks.join("")));
  const heaps = await page.evaluate(async () => {
    await start();
    const heaps = [];
    for (const style of [
      "",
      "width: 150px; height: 200px",
      "display: none",
      "display: block; height: 500px",
    ]) {
      box.style.cssText += style;
      await rendered();
      settle();
      const centres = Array.from(box.children, ({ id }) => {
        const [left, top, right, bottom] = edges(id);
        return [(left + right) / 2, (top + bottom) / 2];
      });
      const gaps = centres.flatMap(([x, y], at) =>
        centres.slice(0, at).map(([u, v]) => Math.hypot(x - u, y - v)),
      );
      const [right, bottom] = [0, 1].map((axis) => Math.max(...centres.map((centre) => centre[axis])) + 15);
      heaps.push({ right, bottom, gap: Math.min(...gaps) });
    }
    return heaps;
  });
  const [, small, , tall] = heaps;
  allNear([small.right, small.bottom, small.gap], [150, 200, 30], 0.6);
  allNear([tall.bottom, tall.gap], [500, 30], 0.6);
});

test("measuring again, in a scrolled container too, neither wakes nor moves a heap of any shapes", async () => {
  const corners = ["0", "8px", "99px", "50%", "30px 0"];
  const blocks = Array.from({ length: 15 }, (_, index) =>
    block(`b${index}`, [25 * index, 33.3 * index, 50, 30], `border-radius: ${corners[index % 5]}`),
  );
  const tall = '<div data-hazumi="ignore" style="height: 600px"></div>';
  const page = await open(boxWith(blocks.join("") + tall, "overflow-y: auto"));
  const seen = await page.evaluate(async () => {
    const { world } = await start({ body: { spin: 7 } });
    settle();
    const before = [world.stateHash(), box.innerHTML];
    box.scrollTop = 123;
    box.className = "changed";
    await rendered();
    const after = [world.stateHash(), box.innerHTML];
    return { before, after, rest: [world.isAtRest, world.size?.y, box.scrollTop] };
  });
  assert.deepEqual(seen.after, seen.before);
  assert.deepEqual(seen.rest, [true, 600, 123]);
});

test("a picture takes the outline that it shows, once it has loaded", async () => {
  const ell = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0h10v12h30v8H0z"/></svg>`;
  const page = await open(boxWith(""));
  const seen = await page.evaluate(async (ell) => {
    const { world } = await start({ gravity: [0, 0] });
    const image = Object.assign(new Image(), {
      src: URL.createObjectURL(new Blob([ell], { type: "image/svg+xml" })),
    });
    image.dataset.hazumi = "outline";
    box.append(image);
    await Promise.all([image.decode(), import("hazumi/import")]);
    const seen = [];
    for (const style of [
      "width: 200px",
      "width: 120px; height: 200px; padding: 10px; object-fit: contain; object-position: 0 25%",
    ]) {
      image.style.cssText = `position: absolute; left: 50px; top: 20px; ${style}`;
      await rendered();
      const { bounds, mass, x, y } = attached.body(image) ?? world.bodies()[0];
      const centre = attached.body(image)?.centreOfMass ?? { x, y };
      seen.push([
        bounds.min.x - x,
        bounds.min.y - y,
        bounds.max.x - x,
        bounds.max.y - y,
        centre.x - x,
        centre.y - y,
        Math.sqrt(mass),
      ]);
    }
    return seen;
  }, ell);
  // The L is 440 px², and its centroid lies 45/11 px left of the picture's centre and 36/11 px below it.
  const expected = (zoom: number, up: number) => [
    ...[-20, -10, 20, 10, -45 / 11, 36 / 11].map((length, index) => zoom * length - (index % 2) * up),
    zoom * Math.sqrt(440),
  ];
  allNear(seen[0], expected(5, 0), 1);
  allNear(seen[1], expected(3, 35), 1);
});

test("a container may join the page later, and a transition may come with a state", async () => {
  const page = await open(
    `<style>a:focus { transition: all 9s }</style>${boxWith('<a id="a" href="#">Link</a>')}`,
  );
  const floors = await page.evaluate(async () => {
    const container = box;
    container.remove();
    const attachment = await (await import("hazumi/dom")).attach(container);
    document.body.append(container);
    await rendered().then(rendered);
    settle();
    const floor = edges("a")[3];
    byId("a").focus();
    attachment.set({ gravity: [0, -720] });
    display.run(5);
    await rendered().then(rendered);
    settle();
    return [floor, edges("a")[1]];
  });
  allNear(floors, [300, 0], 0.5);
});

test("a font that arrives late resizes the bodies of its text", async () => {
  const page = await open(boxWith(`<span id="word" style="font: 16px Late, serif">Wide words</span>`));
  const [before, after, shown] = await page.evaluate(async () => {
    await start({ gravity: [0, 0] });
    const width = () => {
      const { min, max } = attached.body(byId("word"))?.bounds ?? attached.world.bodies()[0].bounds;
      return max.x - min.x;
    };
    const before = width();
    const file =
      "/node_modules/@fontsource-variable/bricolage-grotesque/files/bricolage-grotesque-latin-wght-normal";
    document.fonts.add(await new FontFace("Late", `url(${file}.woff2)`).load());
    await rendered();
    return [before, width(), byId("word").getBoundingClientRect().width];
  });
  assert.ok(Math.abs(after - before) > 2, `${before} and ${after}`);
  near(after, shown, 0.05);
});

test("a selector picks descendants, and elements can be fixed or left out", async () => {
  const page = await open(
    boxWith(`<section>${block("a", [20, 20, 40, 40], "", 'class="it"').replace("></", '><b id="in" class="it">x</b></')}
      ${block("shelf", [0, 200, 100, 10], "", 'class="it" data-hazumi="fixed"')}
      ${block("out", [20, 100, 40, 40], "", 'class="it" data-hazumi="ignore"')}</section>`),
  );
  const seen = await page.evaluate(async () => {
    await start({ select: ".it" });
    settle();
    const floors = ["a", "shelf", "out"].map((id) => edges(id)[3]);
    const has = ["a", "in", "out"].map((id) => attached.body(byId(id)) !== undefined);
    byId("shelf").style.top = "250px";
    attached.refresh();
    settle();
    floors.push(edges("a")[3]);
    byId("shelf").dataset.hazumi = "";
    await rendered();
    settle();
    return { has, floors: [...floors, edges("a")[3]] };
  });
  assert.deepEqual(seen.has, [true, false, false]);
  allNear(seen.floors, [200, 210, 140, 250, 290], 0.5);
});

test("a ball that rolls in the corner of a full page brings up no scroll bar", async () => {
  const ball = block("ball", [700, 500, 200, 200], "border-radius: 50%");
  const page = await open(`<div id="box" style="position: relative; height: 100vh">${ball}</div>`);
  const sizes = await page.evaluate(async () => {
    await start({ body: { angle: "45deg" } });
    display.run(2);
    return [edges("ball")[2], document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  });
  allNear(sizes, [800 + 100 * Math.SQRT2, 900, 700], 0.1);
});

test("inline elements are made movable without moving the text round them", async () => {
  const page = await open(
    boxWith(`<p>A <a id="padded" style="padding: 12px 20px; border: 2px solid; margin: 9px; transition: all 9s">button</a> link</p>
      <a id="card"><div style="height: 40px"></div></a>
      <p><img width="30" height="30" style="padding: 5px; margin: 7px" src="/crates/hazumi-scene/assets/cat.svg"></p>
      <p id="last">End</p>`),
  );
  const seen = await page.evaluate(async () => {
    const places = () => ["padded", "card", "last"].flatMap(edges);
    const [before, markup] = [places(), box.outerHTML];
    await start({ select: "a, img", home: true });
    const [after, count] = [places(), attached.world.bodies().length];
    attached.destroy();
    return { before, after, count, isRestored: box.outerHTML === markup };
  });
  allNear(seen.after, seen.before, 0.01);
  assert.deepEqual([seen.count, seen.isRestored], [3, true]);
});

test("an element that is wider than the container falls to the floor, and sleeps", async () => {
  const page = await open(boxWith(block("wide", [0, 20, 500, 40], "border-radius: 8px")));
  const seen = await page.evaluate(async () => {
    await start();
    settle();
    return edges("wide");
  });
  allNear(seen, [-50, 260, 450, 300], 0.5);
});

test("an <svg> is refused as a container, by name", async () => {
  const page = await open('<svg id="box"><circle r="9"/></svg>');
  await assert.rejects(
    page.evaluate(() => start()),
    /container must be an HTML element/,
  );
});
