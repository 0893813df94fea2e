// Runs in the sandboxed frame, beside a contest's own scripts. It draws what the page asks for,
// with the SDK's Drawer, and so stands in for the site's player, which needs the network.

/** @import {Cue, Notice, Setup} from "./messages.js" */

/**
 * @typedef {object} Option one of the contest's own switches
 * @property {string} title
 * @property {Record<string, unknown>} values
 * @property {() => unknown} get
 * @property {(value: unknown) => void} set
 */
/**
 * @typedef {object} Drawer
 * @property {unknown[]} [frames]
 * @property {boolean} [loading]
 * @property {(canvas: HTMLCanvasElement, width: number, height: number, colours: string[], oversampling: number) => void} init
 * @property {(views: string[][], agents: object[]) => void} initFrames
 * @property {(frame: number, progress: number, speed: number) => void} update
 * @property {(frame: number) => number} getFrameDuration
 * @property {() => Option[]} getOptions
 * @property {() => boolean} isReady
 */

/** The size that every contest draws for. */
const [WIDTH, HEIGHT] = [1920, 1080];
const AVATAR_SIZE = 128;

/** @type {(name: string, colour: string) => string} */
function avatar(name, colour) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: AVATAR_SIZE, height: AVATAR_SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = colour;
  pen.fillRect(0, 0, AVATAR_SIZE, AVATAR_SIZE);
  Object.assign(pen, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  pen.font = `bold ${AVATAR_SIZE * 0.6}px sans-serif`;
  pen.fillText([...name][0]?.toUpperCase() ?? "", AVATAR_SIZE / 2, AVATAR_SIZE / 2);
  return canvas.toDataURL();
}

/**
 * The little of jQuery that the Drawer uses.
 * @param {HTMLElement} element
 */
const wrapped = (element) => ({
  off() {},
  bind: element.addEventListener.bind(element),
  mousemove: (/** @type {() => void} */ listener) =>
    element.addEventListener("mousemove", listener),
});

/** @type {(isDone: () => unknown) => Promise<void>} */
async function until(isDone) {
  while (!isDone()) await new Promise((resume) => setTimeout(resume, 20));
}

/**
 * Before version 3.5, the SDK has PixiJS inside its own player, which loads it for a Drawer.
 * @param {unknown} drawerClass
 */
async function loadOldPixi(drawerClass) {
  const angular = Reflect.get(globalThis, "angular");
  const injector = angular?.bootstrap(document.createElement("div"), ["player"]);
  await injector?.get("drawerFactory").createDrawer(drawerClass);
}

/** @type {(name: string) => Promise<any>} */
const contestModule = (name) => import(new URL(name, location.href).href);

/** @type {(setup: Setup, tell: (notice: Notice) => void) => Promise<(cue: Cue) => void>} */
async function start({ names, views }, tell) {
  Object.assign(globalThis, { $: wrapped });
  const { Drawer } = await contestModule("core/Drawer.js");
  await loadOldPixi(Drawer);
  const { ErrorLog } = await contestModule("core/ErrorLog.js");
  ErrorLog.listen((/** @type {Error} */ { message, cause }) =>
    tell({ error: [message, cause].filter(Boolean).join(": ") }),
  );
  /** @type {Drawer} */
  const drawer = new Drawer();
  // An old contest may keep the game behind its title in its settings.
  Object.assign(drawer, { demo: undefined });
  /** @type {string[]} */
  const colours = Drawer.playerColors;
  drawer.init(
    document.body.appendChild(document.createElement("canvas")),
    WIDTH,
    HEIGHT,
    colours,
    1,
  );
  await until(() => drawer.isReady());
  const agents = names.map((name, index) => {
    const color = colours[index % colours.length];
    return { name, index, color, avatar: avatar(name, color) };
  });
  drawer.initFrames(views, agents);
  await until(() => !drawer.loading);

  const options = drawer.getOptions();
  tell({
    ready: {
      colours,
      durations: views.map((_, frame) => drawer.getFrameDuration(frame)),
      options: options.map(({ title, values, get }) => ({
        title,
        choices: Object.keys(values),
        chosen: Object.values(values).indexOf(get()),
      })),
    },
  });
  return ({ frame, progress, speed, choice }) => {
    if (choice) {
      const option = options[choice.option];
      option.set(Object.values(option.values)[choice.place]);
    }
    drawer.update(frame, progress, speed);
  };
}

/** @param {MessageEvent<Setup>} message */
async function begin({ data, ports: [port] }) {
  addEventListener("error", ({ message }) => port.postMessage({ error: message }));
  try {
    const show = await start(data, (notice) => port.postMessage(notice));
    port.onmessage = ({ data: cue }) => show(cue);
  } catch (error) {
    port.postMessage({ error: String(error), failed: true });
  }
}

addEventListener("message", begin, { once: true });

export {};
