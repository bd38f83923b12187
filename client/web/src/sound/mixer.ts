// The built-in sounds are all filtered noise, some with a knock.

/** For each material, the middle of its hiss in hertz, how narrow that is, how long it lasts, and the pitch of its knock. */
const MATERIALS: Record<string, [hertz: number, q: number, seconds: number, knock: number] | undefined> = {
  stone: [1700, 1.6, 0.07, 190],
  wood: [650, 2.5, 0.09, 250],
  earth: [330, 0.9, 0.12, 85],
  grass: [2600, 0.6, 0.14, 0],
  sand: [4300, 0.7, 0.19, 0],
  snow: [1150, 1.2, 0.2, 0],
  glass: [5600, 5, 0.16, 2300],
  water: [900, 1.8, 0.3, 0],
};
/** For each verb, its loudness, its pitch, and how many grains it has. */
const VERBS: Record<string, [gain: number, pitch: number, grains: number] | undefined> = {
  step: [0.3, 1, 1],
  dig: [0.8, 1.15, 3],
  place: [0.8, 0.75, 1],
};
/** For each sound that goes on: its filter, how often and by how many hertz that swells, and its loudness. */
const LOOPS = {
  rain: [{ type: "bandpass", frequency: 2600, Q: 0.25 }, 0.11, 300, 0.45],
  wind: [{ type: "bandpass", frequency: 330, Q: 1.4 }, 0.13, 140, 1],
  water: [{ type: "bandpass", frequency: 750, Q: 2.2 }, 0.6, 260, 0.6],
} as const;
/** The time constant, in seconds, with which a level changes. */
const EASING = 0.15;
/** The most sounds at one time. */
const MOST_VOICES = 24;

type Loop = keyof typeof LOOPS;

/** The nodes in one audio context. */
export class Mixer {
  private readonly master: GainNode;
  private readonly muffle: BiquadFilterNode;
  private readonly noise: AudioBuffer;
  private readonly loops = new Map<Loop, { level: GainNode; own?: AudioBuffer; sources: AudioScheduledSourceNode[] }>();
  /** When each sound that is playing ends. */
  private voices: number[] = [];

  constructor(readonly context: BaseAudioContext) {
    this.master = new GainNode(context);
    this.master.connect(new DynamicsCompressorNode(context, { threshold: -6, knee: 6 })).connect(context.destination);
    this.muffle = new BiquadFilterNode(context, { type: "lowpass", frequency: 16_000 });
    this.muffle.connect(this.master);
    this.noise = new AudioBuffer({ length: 5 * context.sampleRate, sampleRate: context.sampleRate });
    this.noise.copyToChannel(
      new Float32Array(this.noise.length).map(() => Math.random() - 0.5),
      0,
    );
  }

  /** Both are from 0 to 1. */
  adjust(volume: number, muffle: number): void {
    this.master.gain.value = volume * volume;
    this.muffle.frequency.setTargetAtTime(16_000 / 32 ** muffle, this.context.currentTime, EASING);
  }

  /** Sets the level of a sound that goes on, which is its `own` or else the built-in one. */
  loop(name: Loop, level: number, own: AudioBuffer | undefined): void {
    const [{ context }, [filter, frequency, swell, gain]] = [this, LOOPS[name]];
    let loop = this.loops.get(name);
    if (!loop || loop.own !== own) {
      loop?.sources.forEach((source) => source.stop());
      const source = new AudioBufferSourceNode(context, { buffer: own ?? this.noise, loop: true });
      const [colour, wave] = [new BiquadFilterNode(context, filter), new OscillatorNode(context, { frequency })];
      wave.connect(new GainNode(context, { gain: swell })).connect(colour.frequency);
      this.loops.set(name, (loop = { level: new GainNode(context, { gain: 0 }), own, sources: [source, wave] }));
      (own ? source : source.connect(colour)).connect(loop.level).connect(name === "water" ? this.master : this.muffle);
      source.start(0, own ? 0 : 5 * Math.random());
      wave.start();
    }
    loop.level.gain.setTargetAtTime(level * (own ? 1 : gain), context.currentTime, EASING);
  }

  /** Plays a sound once, which is its `own` or else the built-in one of that name. */
  play(name: string, own: AudioBuffer | undefined, gain: number, pan: number): void {
    const { context } = this;
    const [verb = "", material = ""] = name.split("_");
    const [doing, now] = [Object.hasOwn(VERBS, verb) ? VERBS[verb] : undefined, context.currentTime];
    this.voices = this.voices.filter((end) => end > now);
    if (this.voices.length >= MOST_VOICES || !(own ?? doing)) return;
    this.voices.push(now + (own?.duration ?? 0.3));
    const out = new GainNode(context, { gain });
    out.connect(new StereoPannerNode(context, { pan })).connect(this.master);
    // No two steps are quite alike.
    const playbackRate = doing ? 0.92 + 0.16 * Math.random() : 1;
    const sound = (
      source: AudioScheduledSourceNode,
      through: AudioNode,
      at: number,
      peak: number,
      seconds: number,
    ): void => {
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain.setTargetAtTime(peak, at, 0.003).setTargetAtTime(0, at + 0.012, seconds / 3);
      through.connect(envelope).connect(out);
      source.start(at);
      source.stop(at + 2.5 * seconds);
    };
    if (own) {
      const source = new AudioBufferSourceNode(context, { buffer: own, playbackRate });
      source.connect(out);
      return source.start();
    }
    const [peak = 0, pitch = 1, grains = 1] = doing ?? [];
    const [hertz = 0, Q = 1, seconds = 0, knock = 0] =
      MATERIALS[Object.hasOwn(MATERIALS, material) ? material : "stone"] ?? [];
    for (let grain = 0; grain < grains; grain++) {
      const source = new AudioBufferSourceNode(context, {
        buffer: this.noise,
        playbackRate: playbackRate + 0.1 * grain,
      });
      const band = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz * pitch * playbackRate, Q });
      // A narrow band lets less through.
      sound(
        source,
        source.connect(band),
        now + 0.045 * grain,
        (peak * Math.sqrt((2000 * Q) / hertz)) / (1 + grain),
        seconds,
      );
    }
    if (knock === 0) return;
    const wave = new OscillatorNode(context, { frequency: knock * pitch * playbackRate });
    sound(wave, wave, now, 0.25 * peak, seconds);
  }

  dispose(): void {
    for (const { sources } of this.loops.values()) sources.forEach((source) => source.stop());
    this.master.disconnect();
  }
}
