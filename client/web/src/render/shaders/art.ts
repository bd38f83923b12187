/** A surface's own picture, if it has one: a model's with `MODEL`, and a block's tile with `TEXTURED`. */
export const ART = /* glsl */ `
#if defined(MODEL)
uniform sampler2D picture;
uniform float cutoff;
varying vec2 mapped;

bool hasArt() { return true; }

vec4 art() {
  #ifdef PICTURED
  vec4 texel = texture(picture, mapped);
  if (texel.a < cutoff) discard;
  return texel * vec4(color, 1.0);
  #else
  return vec4(color, 1.0);
  #endif
}
#elif defined(TEXTURED)
uniform mediump sampler2DArray tiles;

bool hasArt() { return kind.z > 0; }

vec4 art() {
  // A side is a square, and takes one tile. Tops take theirs from the world, so that they run on over every edge.
  bool isUpright = abs(face.y) < 0.5;
  vec2 at = isUpright ? vec2(dot(local.xz, vec2(face.z, -face.x)) / RISE, -local.y) + 0.5
    : (kind.z & 1) == 1 ? local.xz / (2.0 * RISE) + 0.5 : (fromEye.xz + fract(cameraPosition.xz)) * 2.0;
  float side = float(textureSize(tiles, 0).x);
  vec2 across = dFdx(at), down = dFdy(at), width = (abs(across) + abs(down)) * side;
  // Close up, texels are squares whose edges are blended over one pixel.
  vec2 border = floor(at * side + 0.5);
  at = (border + clamp((at * side - border) / clamp(width, 1e-4, 1.0), -0.5, 0.5)) / side;
  // A side's top row must not show along its foot.
  float margin = min(max(width.y, 1.0) / side, 1.0) * 0.5;
  if (isUpright) at.y = clamp(at.y, margin, 1.0 - margin);
  vec4 texel = textureGrad(tiles, vec3(at, float(kind.z / 2 - 1)), across, down);
  #if defined(CUTOUT) || defined(LEAVES_ONLY)
  // From afar the holes close, or thin parts would come and go.
  if (texel.a * (1.0 + 0.4 * log2(max(min(width.x, width.y), 1.0))) < 0.5) discard;
  #endif
  return texel;
}
#else
bool hasArt() { return false; }

vec4 art() { return vec4(1.0); }
#endif

// A model shows both of its sides.
vec3 surfaceNormal() {
  #ifdef MODEL
  return normalize(gl_FrontFacing ? normal_ : -normal_);
  #else
  return normal_;
  #endif
}
`;
