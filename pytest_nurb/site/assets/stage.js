// A part and its fault as a three.js scene. viewer.js loads this with the first thing to draw.
"use strict";
window.NurbStage = (() => {
  const COLOURS = {
    light: { part: 0xb9c6d8, edge: 0x27344a, grid: 0xc9cdd3, fault: 0xf2431b, rim: 0xa82400 },
    dark: { part: 0x93a3bb, edge: 0x10151d, ghost: 0xb5c3d9, grid: 0x323a47, fault: 0xff5a33, rim: 0xffb59e },
  };
  const WHOLE = 0xff9470;
  const OTHER_PARTS = [0x8fc7b4, 0xe0c583, 0xb9a5dc, 0x86b8e0, 0xc2cc8b];
  const HOME = [0.62, -0.95, 0.72];

  function geometryOf({ vertices, triangles }) {
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(vertices.flat(), 3));
    geometry.setIndex(triangles.flat());
    geometry.computeVertexNormals();
    geometry.computeBoundingBox();
    return geometry;
  }

  // Faces share no vertices, so a side that only one triangle has is an edge of the solid.
  function edgesOf({ vertices, triangles }) {
    const sides = new Map();
    for (const [a, b, c] of triangles) {
      for (const [from, to] of [[a, b], [b, c], [c, a]]) {
        const key = Math.min(from, to) * vertices.length + Math.max(from, to);
        if (!sides.delete(key)) sides.set(key, [...vertices[from], ...vertices[to]]);
      }
    }
    const points = new THREE.Float32BufferAttribute([...sides.values()].flat(), 3);
    return new THREE.BufferGeometry().setAttribute("position", points);
  }

  function partsOf({ vertices, triangles, parts }) {
    let end = 0;
    return parts.map((count) => {
      const own = triangles.slice(end, (end += count));
      const corners = own.flat();
      const first = corners.reduce((a, b) => Math.min(a, b));
      const last = corners.reduce((a, b) => Math.max(a, b));
      return { vertices: vertices.slice(first, last + 1), triangles: own.map((each) => each.map((at) => at - first)) };
    });
  }

  // Between two frames it turns about its own middle, so that a pivot stays where it is.
  function poseAt(poses, share, middle) {
    const at = share * (poses.length - 1);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((frame) => new THREE.Matrix4().set(...poses[frame], 0, 0, 0, 1));
    const [turn, next] = [from, to].map((each) => new THREE.Quaternion().setFromRotationMatrix(each));
    turn.slerp(next, at % 1);
    const place = middle.clone().applyMatrix4(from).lerp(middle.clone().applyMatrix4(to), at % 1);
    return new THREE.Matrix4().makeRotationFromQuaternion(turn).setPosition(place.sub(middle.clone().applyQuaternion(turn)));
  }

  function areaOf({ index, attributes }) {
    const corner = (at) => new THREE.Vector3().fromBufferAttribute(attributes.position, index.getX(at));
    let area = 0;
    for (let at = 0; at < index.count; at += 3) {
      area += corner(at + 1).sub(corner(at)).cross(corner(at + 2).sub(corner(at))).length() / 2;
    }
    return area;
  }

  // The middle of each separate piece. That of them all may be far from any.
  function middlesOf({ index, attributes }) {
    const parents = [...Array(attributes.position.count).keys()];
    const rootOf = (at) => (parents[at] === at ? at : (parents[at] = rootOf(parents[at])));
    index.array.forEach((corner, at) => (parents[rootOf(corner)] = rootOf(index.getX(at - (at % 3)))));
    const boxes = [];
    for (const at of index.array) {
      (boxes[rootOf(at)] ??= new THREE.Box3()).expandByPoint(new THREE.Vector3().fromBufferAttribute(attributes.position, at));
    }
    return boxes.flat().map((box) => box.getCenter(new THREE.Vector3()));
  }

  return class {
    constructor(canvas, context) {
      this.renderer = new THREE.WebGLRenderer({ canvas, context });
      this.camera = new THREE.PerspectiveCamera(26);
      this.camera.up.set(0, 0, 1);
      const lamp = new THREE.DirectionalLight(0xffffff, 1.7);
      lamp.position.set(-0.9, 0.9, 0.7);
      this.camera.add(lamp, lamp.target);
      const sky = new THREE.HemisphereLight(0xffffff, 0x8a8f9c, 1.7);
      sky.position.set(0.25, 0.1, 1);
      this.content = new THREE.Group();
      this.scene = new THREE.Scene().add(this.camera, sky, this.content);
    }

    show({ solid, kind, highlight, motion }) {
      // Not the materials, whose few shaders would then be compiled again for every picture.
      for (const each of this.content.children) each.geometry.dispose();
      this.content.clear();
      const colours = COLOURS[document.documentElement.dataset.theme];
      const body = geometryOf(solid);
      const fault = highlight ? geometryOf(highlight) : null;
      const box = body.boundingBox.clone().union((fault ?? body).boundingBox);
      this.extent = body.boundingBox;
      this.faultBounds = fault?.boundingBox.getBoundingSphere(new THREE.Sphere());
      // Around a fault the part is glass, so that one inside it can be seen.
      const glass = highlight ? { transparent: true, depthWrite: false } : {};
      const parts = (solid.parts ? partsOf(solid) : [solid]).map((part, number) => [
        this.add(THREE.Mesh, solid.parts ? geometryOf(part) : body, new THREE.MeshLambertMaterial({
          color: kind === "part" ? WHOLE : number ? OTHER_PARTS[(number - 1) % OTHER_PARTS.length] : colours.part,
          side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1,
          opacity: highlight ? 0.3 : 1, ...glass,
        })),
        this.add(THREE.LineSegments, edgesOf(part), new THREE.LineBasicMaterial({
          color: (highlight && colours.ghost) || colours.edge, opacity: highlight ? 0.55 : 1, ...glass,
        })),
      ]);
      this.movers = (motion?.movers ?? []).map(({ part, shape, poses }) => (
        { objects: shape ? this.addGiven(shape, colours) : parts[part], poses }
      ));
      for (const { objects: [{ geometry }], poses } of this.movers) {
        box.union(geometry.boundingBox);
        for (const pose of poses) box.union(geometry.boundingBox.clone().applyMatrix4(new THREE.Matrix4().set(...pose, 0, 0, 0, 1)));
      }
      this.bounds = box.getBoundingSphere(new THREE.Sphere());
      this.addBed(body.boundingBox, colours);
      const drawn = this.content.children.length;
      if (fault) this.addFault(fault, colours);
      this.marks = this.content.children.slice(drawn);
      this.pose(1);
    }

    // The fault lies where the motion ends.
    pose(share) {
      for (const { objects, poses } of this.movers.filter((each) => each.poses.length)) {
        const matrix = poseAt(poses, share, objects[0].geometry.boundingBox.getCenter(new THREE.Vector3()));
        for (const each of objects) matrix.decompose(each.position, each.quaternion, each.scale);
      }
      for (const each of this.marks) each.visible = share === 1;
    }

    // What is not printed, such as a screw or a cabinet.
    addGiven(shape, colours) {
      const geometry = geometryOf(shape);
      const faint = { color: colours.ghost ?? colours.edge, transparent: true, depthWrite: false };
      return [
        this.add(THREE.Mesh, geometry, new THREE.MeshBasicMaterial({ opacity: 0.1, ...faint })),
        this.add(THREE.LineSegments, new THREE.EdgesGeometry(geometry, 50), new THREE.LineBasicMaterial({ opacity: 0.5, ...faint })),
      ];
    }

    add(Kind, geometry, material) {
      const object = new Kind(geometry, material);
      object.renderOrder = this.content.children.length;
      this.content.add(object);
      return object;
    }

    addBed(box, colours) {
      const size = box.getSize(new THREE.Vector3());
      const span = Math.max(size.x, size.y, 1) * 1.35;
      const cell = [1, 2, 5, 10, 20, 50, 100, 500].find((mm) => span / mm <= 14) ?? span / 10;
      const cells = Math.ceil(span / cell);
      const bed = new THREE.GridHelper(cells * cell, cells, colours.grid, colours.grid);
      bed.rotation.x = Math.PI / 2;
      box.getCenter(bed.position).setZ(box.min.z - span / 500);
      this.content.add(bed);
    }

    addFault(fault, colours) {
      const onTop = { transparent: true, depthWrite: false, depthTest: false };
      this.add(THREE.Mesh, fault, new THREE.MeshLambertMaterial({
        color: colours.fault, emissive: colours.fault, emissiveIntensity: 0.25, flatShading: true,
        side: THREE.DoubleSide, transparent: true, opacity: 0.92,
      }));
      const rim = new THREE.LineBasicMaterial({ color: colours.rim, opacity: 0.6, ...onTop });
      this.add(THREE.LineSegments, new THREE.EdgesGeometry(fault, 50), rim);
      // A speck would be lost from sight.
      if (areaOf(fault) < (this.bounds.radius * 0.15) ** 2) {
        const radius = this.bounds.radius * 0.13;
        const halo = new THREE.MeshBasicMaterial({ color: colours.fault, opacity: 0.35, ...onTop });
        const marked = [];
        for (const middle of middlesOf(fault)) {
          if (marked.some((other) => other.distanceTo(middle) < radius)) continue;
          marked.push(middle);
          this.add(THREE.Mesh, new THREE.SphereGeometry(radius), halo).position.copy(middle);
        }
      }
    }

    resize(width, height) {
      const size = [width, height, Math.min(devicePixelRatio, 2)];
      if (`${size}` === `${this.size}`) return;
      this.size = size;
      this.renderer.setDrawingBufferSize(...size);
      this.camera.aspect = width / height;
      this.camera.updateProjectionMatrix();
    }

    // A fault goes in the middle, unless it is as large as the part.
    get subject() {
      const { bounds, faultBounds: fault } = this;
      if (!fault || this.movers.length || fault.radius > bounds.radius * 0.8) return bounds;
      return new THREE.Sphere(fault.center, bounds.radius);
    }

    // From the corner nearest the fault. No corner sees a film along the axes edge on.
    towardsFault() {
      const offset = this.faultBounds.center.clone().sub(this.bounds.center).divideScalar(this.bounds.radius);
      const least = [0.1, 0.1, 0.4]; // a view from below is the hardest to read
      const side = (usual, axis) => (offset.getComponent(axis) * Math.sign(usual) < -least[axis] ? -usual : usual);
      return new THREE.Vector3(...HOME.map(side));
    }

    frame(margin, bounds = this.bounds, direction = new THREE.Vector3(...HOME)) {
      const { camera } = this;
      const half = Math.tan((camera.fov * Math.PI) / 360) * Math.min(1, camera.aspect);
      const distance = (bounds.radius * margin) / Math.sin(Math.atan(half));
      camera.position.copy(bounds.center).addScaledVector(direction.normalize(), distance);
      camera.lookAt(bounds.center);
      camera.near = distance / 100;
      camera.far = distance * 20;
      camera.updateProjectionMatrix();
      return distance;
    }

    draw() {
      this.renderer.render(this.scene, this.camera);
    }
  };
})();
