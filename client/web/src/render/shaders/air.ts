/** The sky, the haze, and the tone curve. */
export const AIR = /* glsl */ `
const float SUN_RADIUS = 0.04;
const float MOON_RADIUS = 0.045;
const vec3 MOONLIGHT = vec3(1.25, 1.35, 1.5);

vec2 cloudDrift() { return vec2(-clock * 0.012, 2.0); }

// The air alone, which is also what distant land fades to.
vec3 airColor(vec3 way) {
  float low = fourth(1.0 - max(way.y, 0.0)), wide = fourth(dot(way, sun) * 0.5 + 0.5);
  return mix(zenith, horizon, low) + glow * (wide * low * low * 0.8 + fourth(fourth(wide)) * 0.45);
}

// The clouds' colour, and how much of the sky they hide.
vec4 clouds(vec3 way) {
  vec2 place = way.xz * 0.85 / (way.y + 0.16) + cloudDrift();
  float body = billow(place);
  float thickness = body + 0.13 * billow(place.yx * 5.0) - cloudLine;
  if (thickness <= 0.0) return vec4(0.0);
  float lit = clamp(0.95 - thickness * 2.1 + (body - billow(place + source.xz * 0.14)) * 1.9, 0.0, 1.0);
  vec3 brightest = cloudLit + glow * pow(max(dot(way, sun), 1e-3), 8.0);
  return vec4(mix(cloudShade, brightest, lit * lit), ease(0.0, 0.13, thickness) * ease(0.0, 0.16, way.y));
}

float cloudShadow(vec3 fromEye) {
  vec2 place = (fromEye.xz + cameraPosition.xz) / 64.0 + cloudDrift();
  return 1.0 - 0.55 * ease(0.18, 0.32, billow(place) - cloudLine);
}

vec3 stars(vec3 way) {
  vec3 box = floor(way * 36.0);
  float rank = speckle(box) / 0.09;
  if (rank >= 1.0) return vec3(0.0);
  vec3 jitter = vec3(speckle(box.yzx), speckle(box.zxy), speckle(box.xzy));
  float disc = ramp(0.003, 0.0, distance(way, normalize(box + 0.25 + jitter * 0.5)));
  vec3 tint = mix(vec3(0.7, 0.82, 1.0), vec3(1.0, 0.88, 0.7), jitter.x);
  return tint * (0.1 + 1.3 * fourth(rank)) * ramp(0.02, 0.3, way.y) * disc;
}

vec3 heavenlyBodies(vec3 way) {
  float off = distance(way, sun);
  float halo = ramp(SUN_RADIUS * 8.0, 0.0, off);
  vec3 total = (beam + 0.1) * (ramp(SUN_RADIUS + 0.004, SUN_RADIUS, off) * 7.0 + fourth(halo) * 1.2);
  total *= step(-SUN_RADIUS, sun.y);
  if (darkness == 0.0) return total;
  vec3 fromMoon = way - moon;
  float disc = ramp(MOON_RADIUS + 0.002, MOON_RADIUS, length(fromMoon));
  float seas = ease(0.0, 0.2, billow((fromMoon.xy + fromMoon.zz) * 16.0));
  halo = ramp(MOON_RADIUS * 9.0, 0.0, length(fromMoon));
  vec3 night = MOONLIGHT * (0.07 * fourth(halo) + disc * (1.0 - 0.5 * seas)) + stars(way) * (1.0 - disc);
  return total + night * darkness;
}

// All that is seen in a direction if no land is in the way.
vec3 skyColor(vec3 way) {
  vec3 air = airColor(way);
  if (way.y <= 0.0) return air;
  vec4 cloud = clouds(way);
  float clear = 1.0 - cloud.a * 0.9;
  return mix(air, cloud.rgb, cloud.a) + heavenlyBodies(way) * ramp(0.0, 0.02, way.y) * clear * clear * clear;
}

// How much of something's own colour gets through the haze. A long view has thinner air.
float clearness(float far) {
  float haze = far * mix(0.003, 0.0058, wetness) * pow(min(220.0 / range, 1.0), 0.65);
  return exp(-haze * haze / (haze + 0.6));
}

// How far something has melted into the sky.
float fogAt(vec3 fromEye) { return ease(0.7, 1.0, length(fromEye.xz) / range); }

// Air under a roof is as dark as the rest, so a tunnel has no pale haze.
vec3 throughAir(vec3 color, float skylight, vec3 fromEye) {
  vec3 way = normalize(fromEye);
  color = mix(airColor(way * vec3(1.0, 0.5, 1.0)) * skylight, color, clearness(length(fromEye)));
  float fog = fogAt(fromEye);
  return fog > 0.0 ? mix(color, skyColor(way), fog) : color;
}

// From light to the screen, with a shoulder that rolls highlights off.
vec3 develop(vec3 color) {
  color = clamp(color, 0.0, 1.7);
  return linearToOutputTexel(vec4((1.0 - exp(-color * (1.0 + 0.55 * color))) / 0.9627, 1.0)).rgb;
}
`;
