// Writes bump.glb and bump-draco.glb. See README.md.
import { Document, NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";

const document = new Document();
const buffer = document.createBuffer();
const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const grid = (side, item) => Array.from({ length: side * side }, (_, i) => item(i % side, Math.floor(i / side))).flat();
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));

const primitive = document
  .createPrimitive()
  .setIndices(accessor("SCALAR", new Uint16Array(grid(4, (x, y) => [0, 1, 6, 0, 6, 5].map((i) => i + x + 5 * y)))))
  .setAttribute("POSITION", accessor("VEC3", new Float32Array(grid(5, (x, y) => [x / 4, y / 4, (x * (4 - x)) / 16]))))
  .setAttribute("NORMAL", accessor("VEC3", new Float32Array(grid(5, (x) => unit([x / 2 - 1, 0, 1])))))
  .setAttribute("COLOR_0", accessor("VEC4", new Uint8Array(grid(5, (x, y) => [60 * x, 60 * y, 0, 255]))).setNormalized(true))
  .setAttribute("JOINTS_0", accessor("VEC4", new Uint8Array(grid(5, () => [0, 1, 0, 0]))))
  .setAttribute("WEIGHTS_0", accessor("VEC4", new Float32Array(grid(5, (_, y) => [1 - y / 4, y / 4, 0, 0]))));
const arm = document.createNode("arm");
const root = document.createNode("root").addChild(arm);
const skin = document.createSkin().addJoint(root).addJoint(arm);
const body = document.createNode("body").setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin);
document.createScene().addChild(body).addChild(root);
const sampler = document
  .createAnimationSampler()
  .setInput(accessor("SCALAR", new Float32Array([0, 1])))
  .setOutput(accessor("VEC4", new Float32Array([0, 0, 0, 1, 0.6, 0, 0, 0.8])));
const channel = document.createAnimationChannel().setTargetNode(arm).setTargetPath("rotation").setSampler(sampler);
document.createAnimation().addSampler(sampler).addChannel(channel);

const io = new NodeIO()
  .registerExtensions([KHRDracoMeshCompression])
  .registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
await io.write("bump.glb", document);
document.createExtension(KHRDracoMeshCompression).setRequired(true);
await io.write("bump-draco.glb", document);
