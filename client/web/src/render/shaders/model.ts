import { ART } from "./art.js";
import { VARYINGS } from "./vertex.js";

/** Poses a copy of a model, for the blocks' own fragment stage to light. `art/figurine.ts` has its attributes. */
export const MODEL_VERTEX = /* glsl */ `
#include <common>
#ifdef SHADOWED
#include <shadowmap_pars_vertex>
#endif
attribute vec4 first, second, paint, joints, weights;
attribute vec3 facing;
attribute vec2 third, onMap;
uniform highp sampler2DArray poses;
uniform mat4 fit;
// The first row of the clip for standing, its rows, and its seconds.
uniform vec3 idle;
varying vec2 mapped;
${VARYINGS}

mat3x4 pose(float row) {
  mat3x4 sum = mat3x4(0.0);
  for (int n = 0; n < 4; n++) {
    if (weights[n] == 0.0) continue;
    vec2 at = (vec2(joints[n], row) + 0.5) / vec2(textureSize(poses, 0).xy);
    sum += weights[n] * mat3x4(textureLod(poses, vec3(at, 0), 0.0), textureLod(poses, vec3(at, 1), 0.0), textureLod(poses, vec3(at, 2), 0.0));
  }
  return sum;
}

void main() {
  mat3x4 posed = pose(idle.x + fract(clock / idle.z + second.w) * idle.y);
  if (third.y > 0.01) posed += (pose(third.x) - posed) * third.y;
  // Its front is +z, and a yaw of 0 faces -z.
  float sine = sin(first.w), cosine = cos(first.w);
  mat3 turn = mat3(modelMatrix) * mat3(-cosine, 0.0, -sine, 0.0, 1.0, 0.0, sine, 0.0, -cosine);
  vec3 offset = turn * (fit * vec4(vec4(position, 1.0) * posed, 1.0)).xyz, foot = first.xyz + modelMatrix[3].xyz;
  // A mirrored part's triangles wind the other way.
  vec3 way = vec4(facing, 0.0) * posed * (determinant(mat3(posed)) < 0.0 ? -1.0 : 1.0);
  face = normal_ = normalize(turn * mat3(fit) * way);
  color = paint.rgb;
  mapped = onMap;
  local = vec3(0.0);
  numbers = vec4(0.0);
  traits = vec3(0.0, 0.0, paint.a);
  light = vec4(second.xy, 1.0, second.z > 0.0 ? second.z * RISE - FREEBOARD - offset.y : -1.0);
  fromEye = foot - cameraPosition + offset;

  #ifdef SHADOWED
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * fromEye, 1.0);
  vec4 worldPosition = vec4(foot + offset + source * 0.06, 1.0);
  #include <shadowmap_vertex>
  #else
  gl_Position = projectionMatrix * modelViewMatrix * vec4(foot + offset, 1.0);
  #endif
  #ifdef IN_HAND
  gl_Position.z = mix(-gl_Position.w, gl_Position.z, 0.02);
  #endif
}
`;

export const MODEL_SHADOW = /* glsl */ `
${VARYINGS}
${ART}

void main() { gl_FragColor = art(); }
`;
