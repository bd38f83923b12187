import { element } from "./dom.js";

const SHEETS = [new URL("./base.css", import.meta.url), new URL("./play/play.css", import.meta.url)];
let loading: Promise<unknown> | undefined;

/** Gives `root` the game's style. That is in a layer, so any rule of the page's own wins. */
export function dress(root: HTMLElement): Promise<unknown> {
  root.classList.add("hexfall");
  const load = ({ href }: URL): Promise<unknown> =>
    new Promise((done) =>
      document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done })),
    );
  return (loading ??= Promise.all(SHEETS.map(load)));
}
