import { SHADOW_RADIUS } from "../sun.js";
import { ART } from "./art.js";
import { PATTERNS } from "./patterns.js";
import { VARYINGS } from "./vertex.js";

/** Whole blocks and, with `CUTOUT`, leaves and props. */
export const BLOCKS = {
  fragment: /* glsl */ `
#include <common>
#include <packing>
#include <shadowmap_pars_fragment>
uniform bool receiveShadow;
#include <shadowmask_pars_fragment>
${VARYINGS}
${ART}
${PATTERNS}

// Steps are lit partly as the slope that they add up to, and the more so from afar, where they would flicker.
vec3 roundedNormal() {
  if (traits.xy == vec2(0.0)) return surfaceNormal();
  return normalize(mix(face, normalize(vec3(traits.x, 1.0, traits.y)), 0.72 * ramp(0.04, 0.22, blur)));
}

float unshadowed() {
  float reach = ramp(${SHADOW_RADIUS}.0, ${SHADOW_RADIUS}.0 * 0.8, distance(fromEye, shadowCentre - cameraPosition));
  float cast_ = reach > 0.0 ? mix(1.0, getShadowMask(), reach) : 1.0;
  // A face that is turned away is in its own block's shadow, and the inside of a crown mostly so.
  return cast_ * (gl_FrontFacing || kind.x != FOLIAGE ? 1.0 : 0.3) * ramp(-0.1, 0.08, dot(surfaceNormal(), source)) * cloudShadow(fromEye);
}

void main() {
  blur = sqrt(length(dFdx(fromEye)) * length(dFdy(fromEye)));
  #ifdef CUTOUT
  if (kind.x == FOLIAGE && !hasArt() && isLeafGap()) discard;
  #endif
  vec3 own = albedo(), seen;
  if (light.w > 0.0) {
    vec3 above = surfaceLight(light.x);
    vec3 bed = own * (above * (0.62 + 0.18 * face.y) * light.z + lamplight(0.0, light.y) + traits.z);
    if (diving >= 0.0) {
      seen = seenFromWithin(bed, length(fromEye));
    } else {
      seen = throughAir(seenFromAbove(bed, above, light.w, normalize(fromEye)), skylight(light.x), fromEye);
    }
  } else {
    vec3 lit = illumination(light.xyz, roundedNormal(), unshadowed());
    float facing = dot(face, normalize(fromEye));
    // A crystal shines most from the facets that face the eye.
    if (kind.x == CRYSTAL) lit = lit * 0.35 + traits.z * (1.6 * facing * facing - 0.5);
    seen = throughAir(own * (lit + traits.z), skylight(light.x), fromEye);
  }
  gl_FragColor = vec4(develop(seen), 1.0);
}
`,
};

/** Leaves cast dappled shadows, and props cast none. */
export const LEAF_SHADOW = {
  fragment: /* glsl */ `
${VARYINGS}
${ART}
${PATTERNS}

void main() {
  if (!hasArt() && texel(2.0) < 0.16) discard;
  gl_FragColor = hasArt() ? art() : vec4(1.0);
}
`,
};

export const GLASS = {
  fragment: /* glsl */ `
${VARYINGS}
${ART}
${PATTERNS}

void main() {
  blur = sqrt(length(dFdx(fromEye)) * length(dFdy(fromEye)));
  vec4 own = hasArt() ? art() : vec4(color, 0.14 + 0.6 * line(edgeDistance(), 0.025));
  vec3 seen = throughAir(own.rgb * (illumination(light.xyz, face, 0.5) + traits.z), skylight(light.x), fromEye);
  gl_FragColor = vec4(develop(seen), own.a);
}
`,
};

export const FAR_LAND = {
  fragment: /* glsl */ `
${VARYINGS}

void main() {
  float blur = length(fwidth(fromEye)) * 0.5;
  vec3 place = fromEye + cameraPosition;
  // Mottling and facets stand for the cells and their steps.
  vec3 cell = floor(place / vec3(1.0, RISE * 2.0, ROW));
  float mottle = billow(place.xz * 0.35) * 0.3 + (speckle(cell) - 0.5) * 0.22 * ramp(1.5, 0.5, blur);
  vec3 facet = vec3(speckle(cell.yzx), speckle(cell.zxy), speckle(cell.xzy)) - 0.5;
  vec3 normal = normalize(normal_ + facet * (1.3 - normal_.y) * ramp(1.5, 0.5, blur));
  vec3 lit = illumination(vec3(1.0, 0.0, 0.72 + 0.2 * normal_.y), normal, 0.8 * cloudShadow(fromEye));
  vec3 seen = develop(throughAir(color * (1.0 + mottle) * lit, 1.0, fromEye));
  if (light.w > -0.4) seen = distantWater(color, max(light.w, 0.1) + RISE * 0.5, light.z, fromEye, blur);
  gl_FragColor = vec4(diving >= 0.0 ? develop(seenFromWithin(vec3(0.0), DIVING_RANGE)) : seen, 1.0);
}
`,
};
