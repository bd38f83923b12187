/** Blades of grass are drawn within this many cells. */
export const MEADOW_RANGE = 22;

/** What a surface's vertex stage hands on. */
export const VARYINGS = /* glsl */ `
varying vec3 fromEye;
// The place in the voxel: cells east and south of its middle, and voxels above it.
varying vec3 local;
// Sunlight, block light and openness, each from 0 to 1, and the cells of water overhead.
varying vec4 light;
varying vec3 color, normal_;
// The rest are the same all over a triangle. They are not flat, which Metal and Direct3D emulate slowly.
varying vec3 face;
// Which way the hillside falls, and how much light it gives off.
varying vec3 traits;
// Its look, a bit for each side of a top that ends at a step down, its tile, and the voxel's own number.
varying vec4 numbers;
#define kind ivec4(numbers + 0.5)
`;

/** Unpacks the bytes that the bridge's `packing.rs` wrote. */
export const SURFACE_VERTEX = /* glsl */ `
#include <common>
#ifdef SHADOWED
#include <shadowmap_pars_vertex>
#endif
attribute vec4 facing, paint, exposure, inVoxel, hillside;
${VARYINGS}

vec3 withSigns(vec3 bytes) { return bytes - step(128.0, bytes) * 256.0; }

void main() {
  face = normal_ = normalize(withSigns(facing.xyz));
  numbers = vec4(int(hillside.w) >> 4, facing.w, (int(hillside.w) & 15) << 8 | int(hillside.z), inVoxel.w);
  // A picture that stands in its voxel takes its light from above.
  if (kind.z > 0 && kind.x >= TORCH && kind.x <= FLOWER) normal_ = vec3(0.0, 1.0, 0.0);
  color = fromSrgb(paint.rgb);
  local = withSigns(inVoxel.xyz) / 126.0 * vec3(0.5, 0.5, RISE);
  traits = vec3(withSigns(hillside.xyz).xy / 32.0, paint.a / 16.0);
  float depth = exposure.w > 0.0 ? (exposure.w - local.y - 0.5) * RISE - FREEBOARD : -1.0;
  light = vec4(exposure.xyz / 255.0, depth);

  vec3 place = position;
  #ifdef CUTOUT
  if (kind.x == PLANT || kind.x == GRASS) {
    float height = (local.y + 0.5) * RISE;
    // Blades lean in the wind, and those of the meadow sink into it before they would flicker.
    place.x += billow(position.xz * 0.2 + clock * 0.2) * height * 0.35;
    if (kind.x == GRASS) place.y -= (height + 0.01) * ramp(12.0, ${MEADOW_RANGE}.0, distance(position, cameraPosition));
  }
  #endif
  // Taking the eye from a place first keeps it exact, however large the world.
  fromEye = place - cameraPosition;
  vec4 mvPosition = vec4(mat3(viewMatrix) * fromEye, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  // A corner that is exactly level with the lens, as over an eye in the middle of its cell, makes some drivers drop the triangle.
  if (abs(gl_Position.w) < 1e-5) gl_Position.w = -1e-5;

  #ifdef LEAVES_ONLY
  gl_Position = kind.x == FOLIAGE ? projectionMatrix * modelViewMatrix * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
  #endif
  #ifdef SHADOWED
  vec4 worldPosition = vec4(place + face * 0.03, 1.0);
  #include <shadowmap_vertex>
  #endif
}
`;
