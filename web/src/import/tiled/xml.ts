/** Gives Tiled's XML the layout of its JSON, so that one reader serves both. */

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Raw } from "./node.ts";

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** Its `type` is the root's name: "map", "tileset" or "template". */
export function readXml(text: string): Raw {
  const root = parseXml(text).root as XmlElement;
  return { ...convert(root), type: root.name };
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  const children = element.children.filter((child) => child instanceof XmlElement);
  return name ? children.filter((child) => child.name === name) : children;
}

function convert(element: XmlElement): Raw {
  const lists: Record<string, Raw[]> = {};
  const raw: Raw = { ...element.attributes };
  const add = (key: string, item: Raw) => {
    lists[key] ??= [];
    lists[key].push(item);
  };
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    const isOnlyOne = element.name === "template" || (element.name === "tile" && name === "objectgroup");
    if (isOnlyOne || name === "tileoffset") raw[name] = convert(child);
    else if (LAYER_TYPES.has(name)) add("layers", { ...convert(child), type: LAYER_TYPES.get(name) });
    else if (name === "tileset" || name === "tile" || name === "object") add(`${name}s`, convert(child));
    else if (name === "properties") raw.properties = childrenOf(child, "property").map(property);
    else if (name === "data") Object.assign(raw, cells(child));
    else if (name === "image") Object.assign(raw, image(child));
    else if (name === "polygon" || name === "polyline") raw[name] = points(attributes.points ?? "");
    else if (["ellipse", "capsule", "point", "text", "animation"].includes(name)) raw[name] = true;
  }
  return { ...raw, ...lists };
}

function points(text: string): Raw[] {
  return (text.match(/\S+/g) ?? []).map((pair) => pair.split(",")).map(([x, y]) => ({ x, y }));
}

function property(element: XmlElement): Raw {
  const { name, type, value = element.text } = element.attributes;
  if (type === "list") return { name, type, value: childrenOf(element, "item").map(property) };
  // JSON gives a class's members no types, but here they have them.
  if (type === "class") return { name, type, properties: convert(element).properties ?? [] };
  return { name, type, value };
}

function cells(data: XmlElement): Raw {
  const { encoding, compression } = data.attributes;
  const content = (holder: XmlElement) =>
    encoding ? holder.text : childrenOf(holder, "tile").map(({ attributes }) => attributes.gid ?? 0);
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...chunk.attributes, data: content(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: content(data) }) };
}

function image(element: XmlElement): Raw {
  const { source, format = "png", width, height, trans } = element.attributes;
  const embedded = childrenOf(element, "data")[0]?.text.replace(/\s/g, "");
  return {
    image: embedded ? `data:image/${format};base64,${embedded}` : source,
    imagewidth: width,
    imageheight: height,
    transparentcolor: trans,
  };
}
