/** An SVG file as a tree of elements. */

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { HazumiError, invalid } from "../../error.ts";

export type Warn = (message: string) => void;

export interface Element {
  /** Without the prefix of SVG's own namespace. An editor's elements keep theirs. */
  tag: string;
  attributes: Record<string, string | undefined>;
  classes: string[];
  parent?: Element;
  children: Element[];
}

export interface Document {
  root: Element;
  byId: Map<string, Element>;
  /** The text of each `<style>`. */
  sheets: string[];
}

/** How deep elements may nest, also by way of `<use>`. */
export const DEEPEST = 200;
/** Illustrator declares entities for namespaces and styles. They are short, and hold no others. */
const ENTITY = /<!ENTITY\s+(\S{1,100})\s+(?:"([^"&<]{0,1000})"|'([^'&<]{0,1000})')/g;

export function readDocument(text: string): Document {
  const xml = parse(text);
  if (!/^(.*:)?svg$/.test(xml.name)) throw invalid("text", `must be an SVG file, not <${xml.name}>`);
  const prefix = xml.name.slice(0, -"svg".length);
  const [byId, sheets] = [new Map<string, Element>(), [] as string[]];
  const convert = (node: XmlElement, depth: number, parent?: Element): Element => {
    if (depth > DEEPEST) throw invalid("text", `nests elements more than ${DEEPEST} deep`);
    const tag = node.name.startsWith(prefix) ? node.name.slice(prefix.length) : node.name;
    const { attributes } = node;
    const element: Element = {
      tag,
      attributes,
      classes: attributes.class?.match(/\S+/g) ?? [],
      parent,
      children: [],
    };
    if (attributes.id && !byId.has(attributes.id)) byId.set(attributes.id, element);
    if (tag === "style") sheets.push(node.text);
    const children = node.children.filter((child) => child instanceof XmlElement);
    element.children = children.map((child) => convert(child, depth + 1, element));
    return element;
  };
  return { root: convert(xml, 0), byId, sheets };
}

function parse(text: string): XmlElement {
  if (typeof text !== "string") throw invalid("text", "must be the text of an SVG file, as a string");
  const entities = new Map(Array.from(text.matchAll(ENTITY), ([, name, a, b]) => [`&${name};`, a ?? b]));
  try {
    return parseXml(text.trimStart(), { resolveUndefinedEntity: (name) => entities.get(name) })
      .root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) throw invalid("text", `nests elements more than ${DEEPEST} deep`);
    throw new HazumiError(`text is not well-formed XML: ${(error as Error).message.split("\n")[0]}`, "text");
  }
}

/** What an element links to, in this file. */
export function linkOf({ attributes }: Element, { byId }: Document): Element | undefined {
  const link = attributes.href ?? Object.entries(attributes).find(([key]) => key.endsWith(":href"))?.[1];
  return link?.trim().startsWith("#") ? byId.get(link.trim().slice(1)) : undefined;
}

/** An element as a message names it. */
export function describe({ tag, attributes: { id } }: Element): string {
  return id ? `<${tag} id=${JSON.stringify(id.slice(0, 80))}>` : `<${tag}>`;
}
