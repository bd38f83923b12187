/** From the stored light of voxels to the light on a surface. */
export const LIGHT = /* glsl */ `
const vec3 FLAME = vec3(3.4, 1.75, 0.52);
const vec3 EMBER = vec3(2.0, 0.62, 0.16);
// Just enough to make out a wall where no light reaches.
const vec3 GLOOM = vec3(0.008, 0.009, 0.013);
// The ground's light on what faces down, as a share of the sky's.
const vec3 BOUNCE = vec3(1.15, 0.95, 0.5);

float skylight(float sunlight) { return sunlight * sunlight * (0.4 + 0.6 * sunlight); }

// Daylight drowns it.
vec3 lamplight(float sunlight, float level) {
  float drowned = min(skylight(sunlight) * dot(ambient, vec3(0.2126, 0.7152, 0.0722)) * 2.0, 0.92);
  float square = level * level;
  return mix(EMBER, FLAME, square) * square * (0.12 + 0.88 * square * square) * (1.0 - drowned);
}

// All the light on a face. exposure is its sunlight, block light and openness.
vec3 illumination(vec3 exposure, vec3 normal, float unshadowed) {
  exposure = clamp(exposure, 0.0, 1.0);
  float facing = dot(normal, source);
  float direct = ramp(-0.05, 0.9, facing) * ease(0.55, 0.95, exposure.x) * unshadowed;
  vec3 sky = ambient * mix(BOUNCE, vec3(1.0), 0.5 + 0.5 * normal.y) * (0.95 + 0.3 * facing);
  vec3 indoors = (lamplight(exposure.x, exposure.y) + GLOOM) * (0.85 + dot(normal, vec3(0.16, 0.12, 0.08)));
  return (sky * skylight(exposure.x) + indoors) * exposure.z + beam * direct * (0.5 + 0.5 * exposure.z);
}

// The light on level water.
vec3 surfaceLight(float sunlight) { return illumination(vec3(sunlight, 0.0, 1.0), vec3(0.0, 1.0, 0.0), 0.8); }
`;
