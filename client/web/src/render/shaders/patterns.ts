/** The patterns on blocks. Each fades to its plain colour where a pixel is too wide to show it. */
export const PATTERNS = /* glsl */ `
// Texels along an edge. They are squares on the sides, and triangles on top.
const float TEXELS = 6.0;

// The width of a pixel here.
float blur;

bool isSide() { return abs(face.y) < 0.5; }

float clarity(float size) { return ramp(size * 1.3, size * 0.3, blur); }

// Across a side and up it, each from -0.5 to 0.5.
vec2 onSide() { return clamp(vec2(dot(local.xz, vec2(face.z, -face.x)) / RISE, local.y), -0.499, 0.499); }

// How far the place is toward the first three sides, which are 0.5 away.
vec3 towardSides() { return vec3(1.0, 0.5, -0.5) * local.x - vec3(0.0, ROW, ROW) * local.z; }

float edgeDistance() {
  vec3 reach = isSide() ? abs(onSide()).xyy : abs(towardSides());
  return (0.5 - max(reach.x, max(reach.y, reach.z))) * (isSide() ? RISE : 1.0);
}

// A number for each side of each voxel.
float faceNumber() { return float(kind.w) * 16.0 + floor(face.x * 2.0 + face.z * 5.0 + 8.5); }

float texel(float count) {
  vec3 place = isSide() ? vec3((onSide() + 0.5) * count, 20.0) : towardSides() * 2.0 * count;
  return speckle(floor(place) + vec3(faceNumber() * 32.0, 0.0, 0.0));
}

// How much of a pixel is covered by a line, whose middle is so far off.
float line(float off, float width) { return ramp(width + blur, width * 0.5, off) * width / (width + blur * 0.7); }

float grain(float strength) {
  float clear = clarity(0.1);
  return clear > 0.0 ? 1.0 + (texel(TEXELS) + texel(TEXELS / 3.0) - 1.0) * strength * clear : 1.0;
}

// A crown is only a shell, so its far side has fewer gaps, as if more leaves lay between.
bool isLeafGap() { return texel(TEXELS - 1.0) < (gl_FrontFacing ? 0.18 : 0.07) * clarity(0.075); }

// A faint line round each face. It is bolder at the brink of a step down, which could not be seen from above otherwise.
float seam(float faint) {
  float edge = edgeDistance();
  float shade = faint * line(edge, 0.022);
  if (kind.y != 0) {
    vec3 toward = towardSides(), reach = abs(toward);
    int axis = reach.x > max(reach.y, reach.z) ? 0 : reach.y > reach.z ? 1 : 2;
    shade += float(kind.y >> (toward[axis] > 0.0 ? axis : axis + 3) & 1) * 0.4 * line(edge, 0.07);
  }
  return 1.0 - shade;
}

// Square coordinates on a face. On top, rows of boards run on from one cell into the next.
vec2 flat_() { return isSide() ? onSide() + 0.5 : local.xz * vec2(2.0, 4.0 / 3.0 / ROW) + 1.0; }

// Staggered rows of boards or bricks, with count along a side and up it.
float courses(vec2 count, float layer) {
  vec2 place = flat_() * count;
  place.x += mod(floor(place.y) + layer, 2.0) * 0.5;
  vec2 joint = min(fract(place), 1.0 - fract(place)) / count * RISE;
  float piece = speckle(vec3(floor(place), faceNumber())) - 0.5;
  return (1.0 + piece * 0.3 * clarity(0.25)) * (1.0 - 0.55 * line(min(joint.x, joint.y), 0.012));
}

float bark(float layer) {
  float furrow = floor(flat_().x * TEXELS) + floor(face.x * 16.0 + face.z * 40.0 + 64.5);
  float along = floor(layer + flat_().y + speckle(vec3(furrow, 0.0, 0.0)));
  float pattern = isSide() ? speckle(vec3(furrow, along, 1.0)) - 0.5 : 0.5 + 0.5 * mod(floor(edgeDistance() * 12.0), 2.0);
  return 1.0 + pattern * 0.55 * clarity(0.1);
}

vec3 turf(float lot) {
  vec3 green = color * (1.0 + lot * vec3(0.26, 0.14, 0.05));
  if (!isSide()) return face.y > 0.0 ? green : EARTH;
  vec2 place = onSide();
  float fringe = -0.34 + floor(speckle(vec3(floor((place.x + 0.5) * TEXELS), faceNumber(), 0.0)) * 3.0) / TEXELS;
  // From afar a hillside is nearly all sides, and must still look green.
  return mix(green * 0.85, EARTH, mix(0.15, step(place.y, fringe), clarity(0.16)));
}

vec3 albedo() {
  if (hasArt()) return art().rgb * seam(0.0);
  float lot = float(kind.w) / 255.0 - 0.5;
  #ifdef CUTOUT
  if (kind.x != FOLIAGE) return color * (kind.x == GRASS ? 1.2 : 1.0);
  float leaf = (texel(TEXELS - 1.0) - 0.55) * clarity(0.12);
  return color * (1.0 + (lot * 0.6 + leaf) * vec3(0.8, 0.65, 0.3)) * (gl_FrontFacing ? 1.0 : 0.8);
  #else
  float layer = floor((fromEye.y + cameraPosition.y) / RISE - local.y);
  if (kind.x == GRASS) return turf(lot) * grain(0.17) * seam(0.14);
  if (kind.x == BARK) return color * bark(layer) * grain(0.1);
  if (kind.x == PLANKS) return color * courses(vec2(0.5, 3.0), layer) * grain(0.06);
  if (kind.x == BRICKS) return color * courses(vec2(2.0, 3.0), layer) * grain(0.14);
  // Pale ground such as sand and snow is smooth, and dark rock is rough.
  float roughness = mix(0.3, 0.07, ramp(0.2, 0.7, max(color.r, max(color.g, color.b))));
  float stratum = speckle(vec3(layer, 0.0, 0.0)) - 0.5;
  return color * (1.0 + (stratum + lot) * roughness * 0.7) * grain(roughness) * seam(0.14);
  #endif
}
`;
