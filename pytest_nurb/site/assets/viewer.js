// Draws parts and their faults. three.js and each mesh are loaded only when one is to be drawn.
"use strict";
(() => {
  const root = new URL("..", document.currentScript.src);
  const COLOURS = {
    light: { part: 0xb9c6d8, edge: 0x27344a, grid: 0xc9cdd3, fault: 0xf2431b, rim: 0xa82400 },
    dark: { part: 0x93a3bb, edge: 0x10151d, ghost: 0xb5c3d9, grid: 0x323a47, fault: 0xff5a33, rim: 0xffb59e },
  };
  const WHOLE = 0xff9470;
  const HOME = [0.62, -0.95, 0.72];
  const STEP = Math.PI / 18;

  // Meshes are scripts, because a page opened from disk may fetch nothing else.
  const meshes = new Map();
  const scripts = new Map();
  window.nurbMesh = (name, mesh) => meshes.set(name, mesh);

  function load(path) {
    if (!scripts.has(path)) {
      scripts.set(path, new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL(path, root);
        script.onload = resolve;
        script.onerror = () => {
          scripts.delete(path);
          reject(new Error(`The file ${path} could not be loaded.`));
        };
        document.head.append(script);
      }));
    }
    return scripts.get(path);
  }

  function loadView({ solid, highlight }) {
    const names = [solid, highlight].filter(Boolean);
    return Promise.all(["assets/vendor/three.js", ...names.map((n) => `geometry/${n}.js`)].map(load));
  }

  function geometryOf(name) {
    const { vertices, triangles } = meshes.get(name);
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(vertices.flat(), 3));
    geometry.setIndex(triangles.flat());
    geometry.computeVertexNormals();
    geometry.computeBoundingBox();
    return geometry;
  }

  // Faces share no vertices, so a side that only one triangle has is an edge of the solid.
  function edgesOf(name) {
    const { vertices, triangles } = meshes.get(name);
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

  class Stage {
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

    show({ solid, kind, highlight }) {
      // Not the materials, whose few shaders would then be compiled again for every picture.
      for (const each of this.content.children) each.geometry.dispose();
      this.content.clear();
      const colours = COLOURS[document.documentElement.dataset.theme];
      const body = geometryOf(solid);
      const fault = highlight ? geometryOf(highlight) : null;
      const box = body.boundingBox.clone().union((fault ?? body).boundingBox);
      this.bounds = box.getBoundingSphere(new THREE.Sphere());
      // Around a fault the part is glass, so that one inside it can be seen.
      const glass = highlight ? { transparent: true, depthWrite: false } : {};
      this.add(THREE.Mesh, body, new THREE.MeshLambertMaterial({
        color: kind === "part" ? WHOLE : colours.part,
        side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1,
        opacity: highlight ? 0.3 : 1, ...glass,
      }));
      this.add(THREE.LineSegments, edgesOf(solid), new THREE.LineBasicMaterial({
        color: (highlight && colours.ghost) || colours.edge, opacity: highlight ? 0.55 : 1, ...glass,
      }));
      this.addBed(body.boundingBox, colours);
      if (fault) this.addFault(fault, colours);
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

    frame(margin, direction = new THREE.Vector3(...HOME)) {
      const { camera, bounds } = this;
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
  }

  const contextOf = (canvas) =>
    canvas.getContext("webgl2", { alpha: true, antialias: true, preserveDrawingBuffer: true });
  const NO_WEBGL = "This browser has no WebGL 2, so the part cannot be drawn.";

  function startViewer(figure) {
    const canvas = figure.querySelector("canvas");
    const caption = figure.querySelector("figcaption");
    const findings = [...document.querySelectorAll("button[data-solid]")];
    const context = contextOf(canvas);
    let stage, controls, framed, chosen = null;

    function fail(reason) {
      figure.dataset.state = "failed";
      figure.querySelector("[data-reason]").textContent = reason;
    }

    function frame(direction) {
      const distance = stage.frame(1.2, direction);
      framed = stage.bounds;
      controls.target.copy(framed.center);
      controls.minDistance = distance / 20;
      controls.maxDistance = distance * 5;
      controls.update();
      stage.draw();
    }

    function setUp() {
      stage = new Stage(canvas, context);
      controls = new THREE.OrbitControls(stage.camera, canvas);
      controls.addEventListener("change", () => stage.draw());
      stage.resize(canvas.clientWidth, canvas.clientHeight);
      new ResizeObserver(() => {
        if (!canvas.clientWidth) return;
        stage.resize(canvas.clientWidth, canvas.clientHeight);
        stage.draw();
      }).observe(canvas);
      canvas.addEventListener("webglcontextrestored", () => stage.draw());
    }

    async function choose(finding) {
      chosen = finding;
      for (const each of findings) each.setAttribute("aria-pressed", each === finding);
      const view = (finding ?? figure).dataset;
      try {
        await loadView(view);
      } catch (error) {
        return fail(error.message);
      }
      if (chosen !== finding) return;
      figure.dataset.state = "drawn";
      if (!stage) setUp();
      stage.show(view);
      // The user's view is kept, unless it was framed for something of quite another size or place.
      const { center, radius } = stage.bounds;
      if (!framed) frame();
      else if (center.distanceTo(framed.center) + Math.abs(radius - framed.radius) > radius * 0.15) {
        frame(stage.camera.position.clone().sub(controls.target));
      }
      stage.draw();
      caption.textContent = view.caption;
    }

    if (!context) {
      for (const each of findings) each.disabled = true;
      return fail(NO_WEBGL);
    }
    const moves = {
      ArrowLeft: () => controls.rotateLeft(-STEP),
      ArrowRight: () => controls.rotateLeft(STEP),
      ArrowUp: () => controls.rotateUp(-STEP),
      ArrowDown: () => controls.rotateUp(STEP),
      "+": () => controls.dollyIn(0.8),
      "=": () => controls.dollyIn(0.8),
      "-": () => controls.dollyOut(0.8),
      0: () => frame(),
      Escape: () => choose(null),
    };
    canvas.addEventListener("keydown", (event) => {
      if (!stage || !moves[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      moves[event.key]();
    });
    for (const tool of figure.querySelectorAll("[data-key]")) {
      tool.addEventListener("click", moves[tool.dataset.key]);
    }
    for (const each of findings) {
      each.addEventListener("click", () => choose(each === chosen ? null : each));
    }
    addEventListener("themechange", () => choose(chosen));
    const linked = findings.find((each) => `#${each.dataset.check}` === location.hash);
    choose(linked ?? findings.find((each) => "focus" in each.dataset) ?? null);
  }

  // A page may hold few WebGL contexts, so one draws every thumbnail as it comes into view.
  function startThumbnails(thumbnails) {
    const canvas = document.createElement("canvas");
    const context = contextOf(canvas);
    let stage;

    function fail(thumbnail, reason) {
      thumbnail.dataset.state = "failed";
      thumbnail.querySelector("[data-reason]").textContent = reason;
    }

    async function draw(thumbnail) {
      try {
        await loadView(thumbnail.dataset);
      } catch (error) {
        return fail(thumbnail, error.message);
      }
      await new Promise((resolve) => setTimeout(resolve)); // the page stays responsive between pictures
      if (!thumbnail.clientWidth) return watcher.observe(thumbnail);
      stage ??= new Stage(canvas, context);
      stage.resize(thumbnail.clientWidth, thumbnail.clientHeight);
      stage.show(thumbnail.dataset);
      stage.frame(1.06);
      stage.draw();
      const picture = thumbnail.querySelector("canvas");
      [picture.width, picture.height] = [canvas.width, canvas.height];
      picture.getContext("2d").drawImage(canvas, 0, 0);
      thumbnail.dataset.state = "drawn";
    }

    if (!context) return thumbnails.forEach((each) => fail(each, NO_WEBGL));
    const watcher = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        draw(target);
      }
    }, { rootMargin: "100px" });
    const watch = () => thumbnails.forEach((each) => watcher.observe(each));
    addEventListener("themechange", watch);
    watch();
  }

  document.querySelectorAll(".viewer[data-solid]").forEach(startViewer);
  const thumbnails = [...document.querySelectorAll(".thumbnail[data-solid]")];
  if (thumbnails.length) startThumbnails(thumbnails);
})();
