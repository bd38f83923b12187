/** What both stages of every material start with. The wasm's constants come before it. */
export const SHARED = /* glsl */ `
uniform vec3 zenith, horizon, glow, cloudLit, cloudShade, beam, ambient, sun, moon, source;
uniform vec3 waterColor, shadowCentre;
uniform float darkness, wetness, clock, range, seaLevel, hasSea;
// The noise value above which there is cloud.
uniform float cloudLine;
// The sunlight at an eye that is under water, and otherwise negative.
uniform float diving;
uniform sampler2D billows, overhead;

// 0 at from and 1 at to, which may be the smaller.
float ramp(float from, float to, float value) { return clamp((value - from) / (to - from), 0.0, 1.0); }

float ease(float from, float to, float value) { return smoothstep(0.0, 1.0, ramp(from, to, value)); }

// Smooth noise: 0 on average, and seldom beyond a half either way.
float billow(vec2 place) { return textureLod(billows, place / PERIOD, 0.0).r; }

// A fixed number from 0 to 1 for each point of a lattice.
float speckle(vec3 point) {
  uvec3 bits = uvec3(ivec3(point)) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = bits.x ^ (bits.y >> 7 | bits.y << 25) ^ (bits.z >> 15 | bits.z << 17);
  mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
  return float((mixed ^ mixed >> 13) >> 8 & 0xffffu) / 65536.0;
}

float fourth(float value) { return value * value * (value * value); }

// A cubic that is within a fifth of a percent of the true curve.
vec3 fromSrgb(vec3 bytes) {
  vec3 color = bytes / 255.0;
  return color * (0.012523 + color * (0.682171 + color * 0.305306));
}
`;
