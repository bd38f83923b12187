// What is drawn as quads that face the camera.

import { LIGHT } from "./light.js";

/** The sky, and the sea beyond the world's edge. */
export const DOME = {
  vertex: /* glsl */ `
varying vec3 ray;

void main() {
  vec2 scale = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  ray = vec3((position.xy + projectionMatrix[2].xy) / scale, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`,
  fragment: /* glsl */ `
varying vec3 ray;

void main() {
  vec3 way = normalize(ray), seen;
  float drop = seaLevel * RISE - FREEBOARD - cameraPosition.y;
  vec3 toSea = way * drop / min(way.y, -1e-4);
  float blur = length(fwidth(toSea)) * 0.5;
  if (diving >= 0.0 && way.y < 0.1) {
    seen = develop(seenFromWithin(vec3(0.0), DIVING_RANGE));
  } else if (hasSea > 0.0 && drop < 0.0 && way.y < 0.0 && length(toSea.xz) < range) {
    seen = distantWater(vec3(0.0), DEPTH_SEEN, 1.0, toSea, blur);
  } else {
    seen = develop(skyColor(way));
  }
  // A little noise keeps the gradient from showing bands.
  gl_FragColor = vec4(seen + (speckle(vec3(gl_FragCoord.xy, 0.0)) - 0.5) / 255.0, 1.0);
}
`,
};

/** The glow round a flame. `first` is its place, and `second` its colour. */
export const HALO = {
  vertex: /* glsl */ `
attribute vec4 first, second;
varying vec2 corner;
varying vec3 tint;

void main() {
  vec3 fromEye = first.xyz - cameraPosition;
  float flicker = 1.0 + 0.35 * billow(first.xz + clock * 1.5);
  corner = position.xy;
  tint = fromSrgb(second.rgb) * flicker * ramp(range, range * 0.6, length(fromEye));
  // It comes a little nearer, so that a wall behind the flame does not cut it.
  vec3 seen = mat3(viewMatrix) * fromEye;
  float nearer = max(1.0 - 0.6 / length(seen), 0.3);
  gl_Position = projectionMatrix * vec4((seen + vec3(corner * (0.5 + 0.06 * min(length(seen), 16.0)), 0.0)) * nearer, 1.0);
}
`,
  fragment: /* glsl */ `
varying vec2 corner;
varying vec3 tint;

void main() {
  float strength = max(1.0 - length(corner), 0.0);
  gl_FragColor = vec4(tint * strength * strength * strength, 1.0);
}
`,
};

/** A line of the rain, from the eight numbers that the bridge's `rain.rs` gives. */
export const RAIN = {
  vertex: /* glsl */ `
${LIGHT}
attribute vec4 first, second;
varying float across;
varying vec3 tint;

void main() {
  float aspect = projectionMatrix[1][1] / projectionMatrix[0][0];
  vec2 along = normalize(first.zw * vec2(aspect, 1.0));
  vec2 side = vec2(-along.y, along.x * aspect) * second.x * 2.2;
  vec2 place = first.xy + first.zw * (position.y * 0.5 + 0.5) + side * position.x;
  vec4 deep = projectionMatrix * vec4(0.0, 0.0, -second.z, 1.0);
  gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, deep.z / deep.w, 1.0);
  across = position.x;
  vec3 lit = ambient * 1.5 + beam * 0.35 + vec3(0.06, 0.08, 0.12) + lamplight(1.0, second.w) * 1.5;
  tint = sqrt(1.0 - exp(-lit * 1.3)) * second.y;
}
`,
  fragment: /* glsl */ `
varying float across;
varying vec3 tint;

void main() {
  gl_FragColor = vec4(tint * max(1.0 - abs(across), 0.0), 1.0);
}
`,
};
