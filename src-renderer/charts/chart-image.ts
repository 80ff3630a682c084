const SCALE = 2;
const MARGIN = 16;
const HEADING_HEIGHT = 28;

/**
 * Paints a chart as it stands onto a canvas. An SVG loaded as an image would lose the style sheet and the font, and the
 * content security policy forbids loading one.
 */
export function chartImage(frame: HTMLElement, title: string): Promise<Blob> {
  const box = frame.getBoundingClientRect();
  const canvas = new OffscreenCanvas(
    (box.width + 2 * MARGIN) * SCALE,
    (box.height + 2 * MARGIN + HEADING_HEIGHT) * SCALE,
  );
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const style = getComputedStyle(frame);
  context.fillStyle = style.backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SCALE, SCALE);
  context.fillStyle = style.color;
  context.font = `600 14px ${style.fontFamily}`;
  context.fillText(title, MARGIN, MARGIN + 14);
  context.translate(MARGIN - box.left, MARGIN + HEADING_HEIGHT - box.top);

  for (const element of frame.querySelectorAll(
    'canvas, text, [data-legend-text], :is(path, line, rect, circle):not(defs *)',
  )) {
    context.save();
    paint(context, element);
    context.restore();
  }
  return canvas.convertToBlob({ type: 'image/png' });
}

function paint(context: OffscreenCanvasRenderingContext2D, element: Element): void {
  const style = getComputedStyle(element);
  const { left, top, width, height } = element.getBoundingClientRect();
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  if (element instanceof HTMLCanvasElement) return context.drawImage(element, left, top, width, height);
  if (!(element instanceof SVGGraphicsElement)) {
    context.fillStyle = style.color;
    context.textBaseline = 'middle';
    return context.fillText(element.textContent, left, top + height / 2);
  }

  const { a, b, c, d, e, f } = element.getScreenCTM() ?? new DOMMatrix();
  context.transform(a, b, c, d, e, f);
  context.fillStyle = style.fill;
  if (element instanceof SVGTextElement) {
    const { x, y, height: lineHeight } = element.getBBox();
    context.textBaseline = 'middle';
    return context.fillText(element.textContent, x, y + lineHeight / 2);
  }

  const path = outline(element);
  context.globalAlpha = Number(style.fillOpacity);
  if (style.fill !== 'none') context.fill(path);
  context.globalAlpha = Number(style.strokeOpacity);
  context.strokeStyle = style.stroke;
  context.lineWidth = parseFloat(style.strokeWidth);
  context.setLineDash(style.strokeDasharray.split(',').map(parseFloat).filter(Number.isFinite));
  if (style.stroke !== 'none') context.stroke(path);
}

function outline(element: SVGGraphicsElement): Path2D {
  const path = new Path2D(element.getAttribute('d') ?? undefined);
  const { x, y, width, height } = element.getBBox();
  if (element instanceof SVGRectElement) path.rect(x, y, width, height);
  if (element instanceof SVGCircleElement) path.arc(x + width / 2, y + height / 2, width / 2, 0, 2 * Math.PI);
  if (element instanceof SVGLineElement) {
    path.moveTo(element.x1.baseVal.value, element.y1.baseVal.value);
    path.lineTo(element.x2.baseVal.value, element.y2.baseVal.value);
  }
  return path;
}
