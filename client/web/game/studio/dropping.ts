import type { Draft } from "./messages";
import type { LoggedCommand } from "./project";
import { areNamed, textOf, edited, unzip } from "./wasm/hexfall.js";
import type { Workspace } from "./workspace";

/** In MiB, by a file's ending. A definition's is doubled, for UTF-16. */
const LARGEST: Partial<Record<string, number>> = { toml: 2, zip: 520 };
const LARGEST_OTHER = 64;
export const ENDINGS = "toml zip png vox glb gltf bin jpg jpeg webp ogg wav mp3".split(" ");

/** Takes all the files that were dropped or picked together, or else none. Says what became of them. */
export async function takeFiles(dropped: File[], workspace: Workspace): Promise<string> {
  const files = new Map(await Promise.all(dropped.map(read)));
  if (files.size < dropped.length) throw new Error("two of those files have one name; drop them in a zip");
  const archives = [...files].filter(([name]) => endingOf(name) === "zip");
  if (!archives[0]) return add(files, workspace);
  if (files.size > 1) throw new Error("a zip is a whole project, so drop it by itself");
  const [name, bytes] = archives[0];
  const [draft, log] = about(name, () => unzip(bytes) as [Draft, string]);
  const { name: own } = workspace.create(name.slice(0, -".zip".length), draft, JSON.parse(log) as LoggedCommand[]);
  return `${name} is open as the new project "${own}"`;
}

async function read(file: File): Promise<[string, Uint8Array<ArrayBuffer>]> {
  const [name, ending] = [file.name.normalize(), endingOf(file.name)];
  const limit = LARGEST[ending] ?? LARGEST_OTHER;
  if (!ENDINGS.includes(ending))
    throw new Error(
      `${name} is no project, definition, picture, model or sound; the studio takes .${ENDINGS.join(" .")}`,
    );
  if (file.size > limit << 20) throw new Error(`${name} is too large for the studio; the limit is ${limit} MiB`);
  return [name, new Uint8Array(await file.arrayBuffer())];
}

/** A definition that nothing names becomes the text, and such a picture its height map if it is grey. */
async function add(files: Map<string, Uint8Array<ArrayBuffer>>, workspace: Workspace): Promise<string> {
  const { id } = workspace.project;
  const [held, greys] = await Promise.all([workspace.draft(), Promise.all([...files].map(mayBeHeights))]);
  if (workspace.project.id !== id) throw new Error("another project was opened meanwhile, so drop that again");
  let { text } = workspace.project;
  const unnamed = (names: string[]): string[] => {
    const found = areNamed(text, new Map([...held.files, ...files]), names) as boolean[];
    return names.filter((_, number) => !found[number]);
  };
  const [all, told] = [[...files.keys()], [] as string[]];
  const [definition, second] = unnamed(all.filter((name) => endingOf(name) === "toml"));
  if (second) throw new Error(`both ${definition} and ${second} could be the text; drop one of them`);
  const heights = all.filter((_, number) => greys[number]);
  if (definition) {
    text = about(definition, () => textOf(files.get(definition) ?? new Uint8Array())).replace(/\r\n?/g, "\n");
    files.delete(definition);
    told.push(`${definition} is the text now`);
  }
  const [picture, other] = unnamed(heights);
  if (picture && !other && !definition) {
    text = about(picture, () => edited(text, { HeightMap: picture }));
    told.push(`${picture} is the height map now`);
  }
  const placed = new Map([...files].map(([name, bytes]) => [pathFor(name, workspace), bytes]));
  const idle = unnamed([...files.keys()]);
  if (idle[0]) told.push(`the project has ${idle.join(", ")}, for the text to name`);
  workspace.replace(
    { text, files: new Map([...workspace.project.files, ...workspace.keepFiles(placed)]) },
    `${all.join(", ")} came`,
  );
  return told.join("; ") || `the project has ${all.join(", ")} now`;
}

/** A browser does not tell a file's folder, so it takes the place of the one of its name. */
function pathFor(name: string, { project }: Workspace): string {
  const [path = name, other] = [...project.files.keys()].filter((own) => `/${own}`.endsWith(`/${name}`));
  if (other) throw new Error(`${name} could replace ${path} or ${other}; change it in the project's zip`);
  return path;
}

/** A picture that cannot be read counts, so that the definition's reader says why. */
async function mayBeHeights([name, bytes]: [string, Uint8Array<ArrayBuffer>]): Promise<boolean> {
  if (endingOf(name) !== "png") return false;
  const picture = await createImageBitmap(new Blob([bytes])).catch(() => undefined);
  const context = new OffscreenCanvas(32, 32).getContext("2d");
  if (picture) context?.drawImage(picture, 0, 0, 32, 32);
  const texels = context?.getImageData(0, 0, 32, 32).data ?? new Uint8ClampedArray();
  return texels.every((part, at) => at % 4 > 1 || Math.abs(part - (texels[at + 1] ?? 0)) <= 12);
}

function endingOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}

/** Puts a file's name before any fault. */
function about<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}`, { cause: error });
  }
}
