// Shapes and transforms that the parts share.
$fn = 24;
nudge = 0.01;

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_y(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];
function turn_z(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
function corners(size) = [for (x = [-1, 1], y = [-1, 1]) [x * size.x / 2, y * size.y / 2]];

module between(low, high) translate(low) cube(high - low);
module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module block(size, from, to) slab(from, to) square([size.x, size.y], center = true);
module rod(diameter, from, to) slab(from, to) circle(d = diameter);
module at(points) for (point = points) translate(point) children();
module rounded(size, radius) hull() at(corners(size - 2 * [radius, radius])) circle(radius);

// A hole along y. Its pointed roof prints without support.
module gabled_hole(size, from, to)
    translate([0, to, 0]) rotate([90, 0, 0]) linear_extrude(to - from)
        polygon([[-size.x, -size.y], [size.x, -size.y], size, [0, size.y + 1.1 * size.x], [-size.x, size.y]] / 2);

module screw_hole(diameter, from, to)
    translate([0, to, 0]) rotate([90, 0, 0]) linear_extrude(to - from)
        hull() { circle(d = diameter); polygon([[-0.1, 0], [0.1, 0], [0, 0.75 * diameter]]); }

// Seven-segment figures, 2.6 by 5, so that no font has to be installed.
module figure(n) {
    bars = [[0, 2.2], [1, 1.1], [1, -1.1], [0, -2.2], [-1, -1.1], [-1, 1.1], [0, 0]];
    lit = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];
    for (segment = lit[n]) {
        bar = bars[ord(segment) - ord("a")];
        translate(bar) square(bar.x == 0 ? [2.7, 0.7] : [0.7, 2.9], center = true);
    }
}

module number(n) {
    digits = str(n);
    for (i = [0 : len(digits) - 1]) translate([3.6 * i, 0]) figure(ord(digits[i]) - ord("0"));
}
