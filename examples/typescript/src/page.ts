// Flies round the start of a live world, with a box that hops to wherever you click.

import { floorOf, World } from "hexfall";
import * as THREE from "three";
import { DbConnection } from "./bindings";

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 0.1, 500);
const box = new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0.5, 0), new THREE.MeshLambertMaterial());
box.castShadow = true;

function show(world: World): void {
  const scene = new THREE.Scene().add(world.group, box);
  const timer = new THREE.Timer();
  renderer.setAnimationLoop(() => {
    if (!world.start) return;
    const centre = new THREE.Vector3().copy(floorOf(world.start));
    camera.position.setFromSphericalCoords(40, 1.15, timer.update().getElapsed() / 20).add(centre);
    camera.lookAt(centre);
    world.update(camera, timer.getDelta(), centre);
    renderer.render(scene, camera);
  });

  renderer.domElement.onclick = ({ clientX, clientY }): void => {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
    const hit = world.pick(caster.ray);
    if (!hit) return;
    box.position.copy(floorOf(hit.before));
    document.title = `${hit.block}, in sunlight ${world.lightAt(hit.before)?.sunlight}`;
  };
}

DbConnection.builder()
  .withUri(new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:3000")
  .withModuleName("hexfall")
  .onConnect((connection) => void World.open(connection).then(show))
  .onConnectError(() => document.body.replaceChildren("Cannot reach the server. Is scripts/serve running?"))
  .build();
