import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { SHORTEST_PASSWORD } from '../../src-shared/api/counts.ts';
import { createBarcodeReader } from './barcode.ts';

/** Spread on a field that is itself meant for an ID: a barcode scanned into it stays there, as in a search field. */
export const TAKES_BARCODE = { 'data-takes-barcode': true };

/** Spread on the lock screen's fields, which have the cursor whether a barcode comes or a password manager types. */
export const SIGN_IN_FIELD = { 'data-sign-in': true };

const takesBarcode = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target.matches('[data-takes-barcode], [type=search], [type=password]:not([data-sign-in])');

/** A password manager types as fast as a scanner does. Unlike nearly every barcode, what it types has small letters. */
function isCredential({ target, key }: KeyboardEvent, text: string): boolean {
  if (!(target instanceof HTMLInputElement && target.matches('[data-sign-in]') && /\p{Ll}/u.test(text))) return false;
  return target.type === 'password' ? key === 'Enter' && text.length >= SHORTEST_PASSWORD : key === 'Tab';
}

type Editable = HTMLInputElement | HTMLTextAreaElement;
const isEditable = (target: EventTarget | null): target is Editable =>
  target instanceof Element && target.matches('input:not([type=checkbox], [type=radio]), textarea');

/** Takes barcodes wherever the focus is, and leaves the field that had it as it was. Null is one that was misread. */
export function useScanner(onBarcode: (text: string | null) => void): void {
  const report = useEffectEvent(onBarcode);
  useEffect(() => {
    const read = createBarcodeReader();
    let before: { field: Editable; value: string } | null = null;

    function handleKey(event: KeyboardEvent): void {
      const { target } = event;
      const reading = read(event);
      if (reading.kind === 'barcode') {
        // Added to the last search, it would find nothing.
        if (target instanceof HTMLInputElement && target.type === 'search') setValue(target, reading.text);
        if (isCredential(event, reading.text)) return;
      }
      if (takesBarcode(target)) return;
      // A list would jump to the entry that starts with the barcode's first letter, and might change the bench itself.
      if (target instanceof HTMLSelectElement && /^\S$/.test(event.key)) event.preventDefault();
      if (reading.kind === 'started') before = isEditable(target) ? { field: target, value: target.value } : null;
      const isScan = reading.kind === 'barcode' || reading.kind === 'garbled';
      if (isScan) {
        if (before) setValue(before.field, before.value);
        report(reading.kind === 'barcode' ? reading.text : null);
      }
      // A barcode's letters are not shortcuts, and its Enter presses no button.
      if (isScan || (reading.kind === 'continued' && reading.fast && !isEditable(target))) {
        event.preventDefault();
        event.stopPropagation();
      }
    }
    addEventListener('keydown', handleKey, { capture: true });
    return () => removeEventListener('keydown', handleKey, { capture: true });
  }, []);
}

function setValue(field: Editable, value: string): void {
  // React wraps the element's own setter, and would take a value set through it for one that it already knows.
  Reflect.set(Object.getPrototypeOf(field), 'value', value, field);
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

const FOCUS_EVENTS = ['focus', 'blur'];

function subscribeToFocus(listener: () => void): () => void {
  for (const type of FOCUS_EVENTS) addEventListener(type, listener, { capture: true });
  return () => FOCUS_EVENTS.forEach((type) => removeEventListener(type, listener, { capture: true }));
}

/** False while another program has the keyboard, and a barcode would be typed into that instead. */
export function useScannerListening(): boolean {
  return useSyncExternalStore(subscribeToFocus, () => document.hasFocus() && !takesBarcode(document.activeElement));
}
