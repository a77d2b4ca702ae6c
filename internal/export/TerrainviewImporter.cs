// Builds the terrain that terrainview exported to this folder, which must be under Assets.
// Building again replaces the heights, the weights and the trees. It keeps the layers and
// the trees' prefabs, so give those your own textures and meshes.
#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Terrainview.FOLDER_ID
{
    // It is a ScriptableObject only so that it can ask where its script lies.
    public class TerrainviewImporter : ScriptableObject
    {
        [Serializable]
        public class Description
        {
            public int resolution;
            public Vector3 size;
            public float depth;
            public Tile[] tiles;
            public Layer[] layers;
            public Model[] models;
        }

        [Serializable]
        public class Tile
        {
            public string name, heights, trees;
            public Vector3 position;
            public string[] weights;
        }

        [Serializable]
        public class Layer
        {
            public string name, color;
            public float roughness;
        }

        [Serializable]
        public class Model
        {
            public string kind;
            public Vector3[] corners;
            public string[] colors;
        }

        string folder;
        Description land;

        [MenuItem("Tools/terrainview/Build FOLDER_NAME")]
        static void Build()
        {
            var importer = CreateInstance<TerrainviewImporter>();
            importer.hideFlags = HideFlags.DontSave;
            try
            {
                importer.Run();
            }
            finally
            {
                DestroyImmediate(importer);
            }
        }

        void Run()
        {
            string script = AssetDatabase.GetAssetPath(MonoScript.FromScriptableObject(this));
            folder = script.Substring(0, script.LastIndexOf('/') + 1);
            land = JsonUtility.FromJson<Description>(File.ReadAllText(folder + "terrain.json"));

            TerrainLayer[] layers = land.layers.Select(LayerAsset).ToArray();
            TreePrototype[] prototypes = land.models.Select(m => new TreePrototype { prefab = Prefab(m) }).ToArray();
            foreach (Tile tile in land.tiles)
            {
                // The asset comes first, so that the textures of its weights are saved with it.
                TerrainData data = Kept(tile.name + ".asset", () => new TerrainData());
                data.heightmapResolution = land.resolution;
                data.size = land.size; // a new resolution changes the size
                data.SetHeights(0, 0, Heights(tile));
                data.terrainLayers = layers;
                SetWeights(data, tile);
                data.SetTreeInstances(new TreeInstance[0], false);
                data.treePrototypes = prototypes;
                data.SetTreeInstances(Trees(tile).ToArray(), true);
                EditorUtility.SetDirty(data);
                Place(data, tile);
            }
            AssetDatabase.SaveAssets();
        }

        // Returns the folder's asset of a name, which it makes if there is none yet.
        T Kept<T>(string file, Func<T> make) where T : Object
        {
            T asset = AssetDatabase.LoadAssetAtPath<T>(folder + file);
            if (asset == null)
            {
                asset = make();
                AssetDatabase.CreateAsset(asset, folder + file);
            }
            return asset;
        }

        // The file has the south row first, as a terrain does.
        float[,] Heights(Tile tile)
        {
            byte[] levels = File.ReadAllBytes(folder + tile.heights);
            int side = land.resolution;
            var heights = new float[side, side];
            for (int i = 0; i < side * side; i++)
                heights[i / side, i % side] = (levels[2 * i] | levels[2 * i + 1] << 8) / 65535f;
            return heights;
        }

        // The files are read as they are, since an imported texture may be scaled and compressed.
        Color32[] Pixels(string file)
        {
            var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            texture.LoadImage(File.ReadAllBytes(folder + file));
            Color32[] pixels = texture.GetPixels32(); // from the bottom, which is south
            DestroyImmediate(texture);
            return pixels;
        }

        void SetWeights(TerrainData data, Tile tile)
        {
            int side = land.resolution - 1, count = land.layers.Length, rows = Math.Min(side, 256);
            data.alphamapResolution = side;
            Color32[][] sheets = tile.weights.Select(Pixels).ToArray();
            var strip = new float[rows, side, count];
            for (int first = 0; first < side; first += rows)
            {
                for (int i = 0; i < rows * side; i++)
                    for (int layer = 0; layer < count; layer++)
                        strip[i / side, i % side, layer] = sheets[layer / 4][first * side + i][layer % 4] / 255f;
                data.SetAlphamaps(0, first, strip);
            }
        }

        // The list's columns are x, y, z, kind, height and yaw. Its z runs south, and its yaw anticlockwise.
        IEnumerable<TreeInstance> Trees(Tile tile)
        {
            if (string.IsNullOrEmpty(tile.trees))
                yield break;
            foreach (string line in File.ReadLines(folder + tile.trees).Skip(1))
            {
                string[] cells = line.Split(',');
                int model = cells.Length < 6 ? -1 : Array.FindIndex(land.models, m => m.kind == cells[3]);
                if (model < 0)
                    continue;
                float east = (Number(cells[0]) - tile.position.x) / land.size.x;
                float north = (land.depth - Number(cells[2]) - tile.position.z) / land.size.z;
                if (east < 0 || east >= 1 || north <= 0 || north > 1)
                    continue;
                yield return new TreeInstance
                {
                    prototypeIndex = model,
                    position = new Vector3(east, 0, north),
                    widthScale = Number(cells[4]),
                    heightScale = Number(cells[4]),
                    rotation = (360 - Number(cells[5])) * Mathf.Deg2Rad,
                    color = Color.white,
                    lightmapColor = Color.white,
                };
            }
        }

        static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

        // Returns a texture with one pixel for each colour. A terrain reads its alpha as smoothness.
        static Texture2D Swatches(string[] colors, float alpha)
        {
            var texture = new Texture2D(colors.Length, 1, TextureFormat.RGBA32, false);
            texture.filterMode = FilterMode.Point;
            for (int i = 0; i < colors.Length; i++)
            {
                ColorUtility.TryParseHtmlString(colors[i], out Color color);
                color.a = alpha;
                texture.SetPixel(i, 0, color);
            }
            texture.Apply();
            return texture;
        }

        TerrainLayer LayerAsset(Layer layer) => Kept(layer.name + ".terrainlayer", () => new TerrainLayer
        {
            diffuseTexture = Kept(layer.name + "_color.asset", () => Swatches(new[] { layer.color }, 1 - layer.roughness)),
            smoothness = 1 - layer.roughness,
        });

        // A prefab is 1 m tall, and each tree scales it to its own height.
        GameObject Prefab(Model model)
        {
            string path = folder + model.kind + ".prefab";
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(path);
            if (prefab != null)
                return prefab;
            var tree = new GameObject(model.kind);
            tree.AddComponent<MeshFilter>().sharedMesh = Kept(model.kind + "_mesh.asset", () => TreeMesh(model));
            Renderer renderer = tree.AddComponent<MeshRenderer>();
            renderer.sharedMaterial = Kept(model.kind + ".mat", () => TreeMaterial(model));
            // Without a LOD group, a terrain wants shaders of its own for a tree.
            tree.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.002f, new[] { renderer }) });
            prefab = PrefabUtility.SaveAsPrefabAsset(tree, path);
            DestroyImmediate(tree);
            return prefab;
        }

        static Mesh TreeMesh(Model model)
        {
            int[] corners = Enumerable.Range(0, model.corners.Length).ToArray();
            var mesh = new Mesh();
            mesh.vertices = model.corners;
            mesh.uv = corners.Select(i => new Vector2((i / 3 + 0.5f) / model.colors.Length, 0.5f)).ToArray();
            mesh.triangles = corners;
            mesh.RecalculateNormals();
            return mesh;
        }

        Material TreeMaterial(Model model)
        {
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            var material = pipeline != null ? new Material(pipeline.defaultMaterial) : new Material(Shader.Find("Standard"));
            material.color = Color.white;
            material.mainTexture = Kept(model.kind + "_color.asset", () => Swatches(model.colors, 1));
            material.enableInstancing = true;
            return material;
        }

        // Puts a tile in its place in the open scene, which it is added to unless it is there already.
        static void Place(TerrainData data, Tile tile)
        {
            Terrain terrain = Resources.FindObjectsOfTypeAll<Terrain>()
                .FirstOrDefault(t => t.terrainData == data && !EditorUtility.IsPersistent(t));
            if (terrain == null)
            {
                terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
                terrain.name = tile.name;
                terrain.allowAutoConnect = true;
                Undo.RegisterCreatedObjectUndo(terrain.gameObject, "Build terrain");
            }
            terrain.transform.localPosition = tile.position;
            terrain.Flush();
            EditorSceneManager.MarkSceneDirty(terrain.gameObject.scene);
        }
    }
}
#endif
