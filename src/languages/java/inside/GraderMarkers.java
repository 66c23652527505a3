/** Goes at the end of a program that prints the lines that it runs. See syntax/markers.rs. */
class GraderMarkers {
    private static int count;

    static void graderAt(int site) {
        if (++count > 2000) {
            java.lang.System.out.print("\036\037");
            throw new java.lang.Error("too many lines");
        }
        java.lang.System.out.print("\036" + site + "\037");
    }

    static void graderSaw(int site, java.lang.String name, java.lang.Object value) {
        java.lang.String text = shown(value, 2);
        if (text != null) {
            java.lang.System.out.print("\036" + site + " " + name + " = " + text + "\037");
        }
    }

    /** Only plain data, since the `toString` of another value may be the student's. */
    private static java.lang.String shown(java.lang.Object value, int depth) {
        if (value instanceof java.lang.String) {
            java.lang.String text = (java.lang.String) value;
            return '"' + text.substring(0, java.lang.Math.min(text.length(), 60)) + '"';
        }
        if (value instanceof java.lang.Character) {
            return "'" + value + "'";
        }
        if (value == null || value instanceof java.lang.Number || value instanceof java.lang.Boolean) {
            return "" + value;
        }
        java.lang.Object array = value instanceof java.util.ArrayList ? ((java.util.List<?>) value).toArray() : value;
        if (depth == 0 || !array.getClass().isArray()) {
            return null;
        }
        java.lang.String text = "[";
        for (int at = 0; at < java.lang.reflect.Array.getLength(array) && text.length() < 60; at++) {
            java.lang.String item = shown(java.lang.reflect.Array.get(array, at), depth - 1);
            if (item == null) {
                return null;
            }
            text += (at == 0 ? "" : ", ") + item;
        }
        return text + "]";
    }
}
