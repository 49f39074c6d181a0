#!/bin/sh
# Makes assets/vendor again from npm: the parts of three.js that the viewer uses, and the typeface.
set -eu
vendor=$(cd "$(dirname "$0")" && pwd)/assets/vendor
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --silent --prefix . three@0.188.0 esbuild@0.28.2 @fontsource-variable/inter@5.3.2

cat > entry.js <<'END'
export {
  Box3, BufferGeometry, DirectionalLight, DoubleSide, EdgesGeometry, Float32BufferAttribute,
  GridHelper, Group, HemisphereLight, LineBasicMaterial, LineSegments, Matrix4, Mesh,
  MeshBasicMaterial, MeshLambertMaterial, PerspectiveCamera, Quaternion, Scene, Sphere,
  SphereGeometry, Vector3, WebGLRenderer,
} from "three";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
END
# A classic script, because a page opened from disk may load no module.
npx esbuild entry.js --bundle --minify --format=iife --global-name=THREE --outfile="$vendor/three.js"
cp node_modules/three/LICENSE "$vendor/three-LICENSE.txt"
cp node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 "$vendor/inter.woff2"
cp node_modules/@fontsource-variable/inter/LICENSE "$vendor/inter-LICENSE.txt"
