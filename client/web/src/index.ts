export * from "./core.js";
export type { HudPart } from "./game/play/hud/hud.js";
export type { Key } from "./game/play/hud/panel.js";
export type { Provider } from "./game/online/sign-in.js";
export { type GameOptions, type MountedGame, mountGame } from "./game/mount.js";
