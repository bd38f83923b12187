import type { Editor } from "./editor";
import type { Work } from "./work";

/** A definition is at most 1 MiB. Other files are held in memory as text, so they have a limit here too. */
const LARGEST_DEFINITION = 1 << 20;
const LARGEST_FILE = 64 << 20;
export const ENDINGS = [
  ".toml",
  ".png",
  ".vox",
  ".glb",
  ".gltf",
  ".bin",
  ".jpg",
  ".jpeg",
  ".webp",
  ".ogg",
  ".wav",
  ".mp3",
];

/** Takes files that were dropped or picked together, whose definitions may name the others. */
export async function takeFiles(files: File[], work: Work, editor: Editor): Promise<void> {
  const definitions = files.filter(({ name, size }) => /\.toml$/i.test(name) && size <= LARGEST_DEFINITION);
  const texts = await Promise.all(definitions.map((file) => file.text()));
  for (const file of new Set([...definitions, ...files])) {
    const others = texts.filter((_, place) => definitions[place] !== file);
    // A model's pictures come with it, or after the text has named it.
    const isOfModel =
      /\.png$/i.test(file.name) && (files.some(({ name }) => /\.gltf$/i.test(name)) || work.isPartOfModel(file.name));
    const isNamed = isOfModel || [work.draft.text, ...others].some((text) => names(text, file));
    await takeFile(file, isNamed, work, editor);
  }
}

function names(text: string, { name }: File): boolean {
  return [`"${name}"`, `'${name}'`, `/${name}`].some((form) => text.includes(form));
}

/** A definition that nothing names becomes the text, and such a picture its height map if it is grey. */
async function takeFile(file: File, isNamed: boolean, work: Work, editor: Editor): Promise<void> {
  const { text } = work.draft;
  if (/\.toml$/i.test(file.name) && !isNamed) {
    if (file.size > LARGEST_DEFINITION) throw new Error(`${file.name} is too long; the limit is 1 MiB`);
    const opened = await file.text();
    if (/[\0\uFFFD]/.test(opened)) throw new Error(`${file.name} is not UTF-8 text; save it as UTF-8`);
    editor.text = opened;
    return;
  }
  if (!ENDINGS.some((ending) => file.name.toLowerCase().endsWith(ending)))
    throw new Error(`${file.name} is no definition, picture, model or sound; the studio takes ${ENDINGS.join(" ")}`);
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large for the studio; the limit is 64 MiB`);
  work.addFile(file.name.normalize(), await base64(file));
  if (/\.png$/i.test(file.name) && !isNamed && (await mayBeHeights(file))) editor.text = withHeightMap(text, file.name);
}

/** One that cannot be read counts, so that the definition's reader says why. */
async function mayBeHeights(file: File): Promise<boolean> {
  const picture = await createImageBitmap(file).catch(() => undefined);
  const context = new OffscreenCanvas(32, 32).getContext("2d");
  if (picture) context?.drawImage(picture, 0, 0, 32, 32);
  const texels = context?.getImageData(0, 0, 32, 32).data ?? new Uint8ClampedArray();
  return texels.every((part, at) => at % 4 > 1 || Math.abs(part - (texels[at + 1] ?? 0)) <= 12);
}

function withHeightMap(text: string, name: string): string {
  const line = `height_map = ${JSON.stringify(name)}`;
  const [given, table] = [/^(\s*(?:land\.)?)height_map\s*=.*$/m, /^\s*\[land\].*$/m];
  if (given.test(text)) return text.replace(given, (_, start: string) => start + line);
  if (table.test(text)) return text.replace(table, (header) => `${header}\n${line}`);
  // A table that dotted keys have begun cannot be given a header.
  return /^\s*land\./m.test(text) ? `land.${line}\n${text}` : `${text.trimEnd()}\n\n[land]\n${line}\n`;
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve((reader.result as string).replace(/^[^,]*,/, ""));
    reader.onerror = (): void => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
