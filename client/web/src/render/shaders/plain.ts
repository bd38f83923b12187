// For software rendering, which runs every branch of a shader for every pixel. These keep the light
// and the colours, and do without patterns, shadows, ripples and stars.

import { ART } from "./art.js";
import { VARYINGS } from "./vertex.js";

const FINISH = /* glsl */ `
// The colour of something that lies depth under water, or is dry if that is negative, as it reaches the screen.
vec3 finish(vec3 color, float sunlight, float depth, vec3 fromEye) {
  float far = length(fromEye);
  float swum = depth <= 0.0 ? 0.0 : diving >= 0.0 ? far / DIVING_CLARITY : depth * 1.3;
  vec3 wet = throughWater(color, (ambient + beam * 0.6) * skylight(sunlight), swum);
  color = depth > 0.0 ? wet : color;
  float fog = diving >= 0.0 ? 0.0 : fogAt(fromEye);
  return develop(mix(color, airColor(fromEye / far), fog));
}
`;

const BLOCKS = /* glsl */ `
${VARYINGS}
${ART}
${FINISH}

void main() {
  vec3 reach = abs(face.y) > 0.5 ? vec3(1.0, 0.5, -0.5) * local.x - vec3(0.0, ROW, ROW) * local.z : local.yyy;
  float seam = ramp(0.44, 0.5, max(abs(reach.x), max(abs(reach.y), abs(reach.z))));
  vec3 own = hasArt() ? art().rgb * (kind.y == 0 ? 1.0 : 1.0 - 0.15 * seam) : color * (0.9 + float(kind.w) / 1275.0 - 0.15 * seam);
  gl_FragColor = vec4(finish(own * (illumination(light.xyz, surfaceNormal(), 0.85) + traits.z), light.x, light.w, fromEye), 1.0);
}
`;

const SHEEN = /* glsl */ `
// What the surface of water lays over its bed, already multiplied by how much of that it covers.
vec4 sheen() {
  float glancing = 1.0 - abs(normalize(fromEye).y);
  float cover = 0.12 + 0.5 * glancing * glancing * glancing;
  vec3 seen = diving >= 0.0 ? waterColor * (ambient + beam * 0.6) : mix(waterColor * ambient * 2.0, horizon, glancing);
  cover = diving >= 0.0 ? 0.4 + cover : mix(cover, 0.0, fogAt(fromEye));
  return vec4(develop(seen * skylight(light.x)) * cover, cover);
}
`;

const WATER = /* glsl */ `
${VARYINGS}
${SHEEN}

void main() { gl_FragColor = sheen(); }
`;

const FAR = /* glsl */ `
${VARYINGS}
${FINISH}
${SHEEN}

void main() {
  float depth = light.w > -0.4 ? max(light.w, 0.1) + RISE * 0.5 : -1.0;
  vec3 seen = finish(color * 0.97 * illumination(vec3(1.0, 0.0, 1.0), normal_, 0.85), 1.0, depth, fromEye);
  vec4 over = depth > 0.0 && diving < 0.0 ? sheen() * light.z : vec4(0.0);
  gl_FragColor = vec4(seen * (1.0 - over.a) + over.rgb, 1.0);
}
`;

const DOME = /* glsl */ `
varying vec3 ray;

void main() {
  vec3 way = normalize(ray);
  float thickness = billow(way.xz * 0.85 / (abs(way.y) + 0.16) + cloudDrift()) - cloudLine;
  vec3 cloud = mix(cloudLit, cloudShade, ramp(0.0, 0.4, thickness));
  vec3 seen = airColor(way) + (beam + 0.1) * 7.0 * step(0.9992, dot(way, darkness > 0.0 ? moon : sun)) * step(0.0, way.y);
  seen = mix(seen, cloud, ramp(0.0, 0.13, thickness) * ramp(0.0, 0.16, way.y));
  if (diving >= 0.0) seen = waterColor * 0.46 * (ambient + beam * 0.6) * skylight(diving);
  gl_FragColor = vec4(develop(seen), 1.0);
}
`;

/** The fragment stages that stand in for the full ones. */
export const PLAIN = { blocks: BLOCKS, water: WATER, far: FAR, dome: DOME };
