import { VARYINGS } from "./vertex.js";

/** What water takes from a colour, and what it mirrors. */
export const WATER = /* glsl */ `
// How far one sees into water from above it, and from within.
const float DEPTH_SEEN = 7.0;
const float DIVING_RANGE = 24.0;
// Water looks this much clearer from within, or a swimmer would see nothing.
const float DIVING_CLARITY = 3.5;

// It takes red first, and adds its own blue. Shallows are greener, as they are over real sand.
vec3 throughWater(vec3 color, vec3 light, float length_) {
  float strongest = max(max(waterColor.r, waterColor.g), max(waterColor.b, 1e-3));
  vec3 clear = min(max(waterColor / strongest, vec3(0.0, waterColor.g * 5.0, 0.0)), 1.0);
  vec3 passed = exp(-(1.24 - clear) * (length_ + 0.2));
  vec3 scattered = mix(waterColor, waterColor * clear * vec3(1.0, 2.7, 1.45), passed.b) * 0.46;
  return color * passed + scattered * light * (1.0 - passed);
}

// A bed that lies depth under the surface, from above. The ray bends down as it goes in.
vec3 seenFromAbove(vec3 color, vec3 light, float depth, vec3 way) {
  float length_ = depth * inversesqrt(1.0 - dot(way.xz, way.xz) / (1.33 * 1.33));
  return throughWater(color * ease(DEPTH_SEEN, DEPTH_SEEN * 0.5, length_), light, min(length_, DEPTH_SEEN));
}

vec3 seenFromWithin(vec3 color, float far) {
  color *= ease(DIVING_RANGE, DIVING_RANGE * 0.5, far);
  return throughWater(color, surfaceLight(diving), min(far, DIVING_RANGE) / DIVING_CLARITY);
}

vec2 waves(vec2 place) {
  float drift = clock * 0.088;
  return vec2(billow(place + drift), billow(place.yx - drift + 3.0));
}

// The surface's tilt. blur is the width of a pixel there.
vec2 ripples(vec3 fromEye, float blur) {
  vec2 place = fromEye.xz + mod(cameraPosition.xz, 32.0);
  vec2 swell = waves(place * 0.25) * (0.3 * ramp(6.0, 1.0, blur) + 0.5 * ramp(0.8, 0.2, blur));
  return swell + waves(vec2(-place.y, place.x)) * 0.7 * ramp(0.2, 0.05, blur);
}

// Steps over the land as it is seen from above, until a column stands higher than the ray.
vec4 mirroredLand(vec3 fromEye, vec3 way) {
  vec3 start = fromEye + cameraPosition;
  for (float far = 0.7; far < 70.0; far = far * 1.17 + 0.25) {
    vec3 at = start + way * far;
    float row = floor(at.z / ROW + 0.5);
    vec2 cell = vec2(floor(at.x - mod(row, 2.0) * 0.5 + 0.5), row);
    vec4 top = textureLod(overhead, (cell + 0.5) / vec2(textureSize(overhead, 0)), 0.0) * 255.0;
    float above = (top.a - 1.0 + seaLevel) * RISE - max(at.y, start.y + 0.3);
    if (top.a > 0.0 && above > 0.0) {
      vec3 color = fromSrgb(top.rgb) * illumination(vec3(1.0, 0.0, 0.8), normalize(vec3(0.0, 0.6, 0.0) - way), 0.6);
      return vec4(mix(airColor(way), color, clearness(far)), min(above * 2.0, 1.0));
    }
  }
  return vec4(0.0);
}

// What the surface reflects, and how much of what is under it that hides.
vec4 mirror(vec3 fromEye, vec2 tilt, float sunlight) {
  vec3 normal = normalize(vec3(tilt * mix(0.12, 0.2, wetness), 1.0).xzy);
  vec3 way = normalize(fromEye);
  float glancing = clamp(1.0 + dot(way, normal), 1e-3, 1.0);
  way = reflect(way, normal);
  way.y = max(abs(way.y), 0.005);
  vec4 land = vec4(0.0);
  #ifdef MIRRORS_LAND
  // The land from above is true only near the camera.
  float nearness = ramp(130.0, 100.0, length(fromEye.xz));
  if (glancing > 0.35 && nearness > 0.0) land = mirroredLand(fromEye, way) * vec4(1.0, 1.0, 1.0, nearness);
  #endif
  float share = 0.04 + 0.74 * fourth(glancing) * glancing;
  // The screen blends after the tone curve, where a little light counts for more.
  return vec4(mix(skyColor(way), land.rgb, land.a) * skylight(sunlight), sqrt(share) * 0.55 + share * 0.4 - 0.09);
}

// Water that hides its bed, as far land and the endless sea have. What is not open lies under a surface that mirrors for it.
vec3 distantWater(vec3 bed, float depth, float openness, vec3 fromEye, float blur) {
  vec3 light = surfaceLight(1.0);
  vec4 mirrored = mirror(fromEye, ripples(fromEye, blur), 1.0);
  vec3 below = develop(throughAir(seenFromAbove(bed * light * 0.8, light, depth, normalize(fromEye)), 1.0, fromEye));
  return mix(below, develop(throughAir(mirrored.rgb, 1.0, fromEye)), mirrored.a * openness);
}
`;

/** The surface alone. What lies under it has already been dimmed by its depth. */
export const WATER_SURFACE = {
  fragment: /* glsl */ `
${VARYINGS}

void main() {
  float blur = length(fwidth(fromEye)) * 0.5;
  vec3 lit = illumination(vec3(light.xy, 1.0), vec3(0.0, 1.0, 0.0), 0.8);
  vec2 tilt = ripples(fromEye, blur);
  vec4 seen;
  if (diving >= 0.0) {
    // From below it is a window overhead, and a rippled mirror at a glance.
    float far = length(fromEye);
    float window = ease(0.1, 0.7, fromEye.y / far + tilt.x * 0.5) * exp(-far * 0.16);
    seen = vec4(develop(seenFromWithin(waterColor * lit * (1.0 + tilt.y), far)), 1.0 - window * 0.8);
  } else if (face.y < 0.5) {
    // A fall: streaks of foam that run down it.
    vec3 place = fromEye + cameraPosition;
    float foam = 0.2 + 0.5 * ramp(-0.1, 0.35, billow(vec2((place.x + place.z) * 3.0, place.y * 0.4 + clock * 0.72)));
    vec3 color = mix(throughWater(vec3(0.0), lit, 2.0), lit * 0.7, foam);
    seen = vec4(develop(throughAir(color, skylight(light.x), fromEye)), 0.5 + foam * 0.5);
  } else {
    seen = mirror(fromEye, tilt, light.x);
    float foam = 0.6 * ease(0.17, 0.3, (1.0 - light.z) * (1.0 + tilt.x * 1.2));
    float cover = mix(seen.a, 1.0, foam);
    seen.rgb = mix(seen.rgb, lit * 0.75, foam / cover);
    seen = vec4(develop(throughAir(seen.rgb, skylight(light.x), fromEye)), cover);
  }
  gl_FragColor = vec4(seen.rgb * seen.a, seen.a);
}
`,
};
