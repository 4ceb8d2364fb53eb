// The camera's half: stage, lamps, cradle, mast and carriage. Here x = y = 0 is the lens's axis.
assert(cube_size >= 18 && cube_size <= 30, "cube_size must be from 18 to 30");

lamp = [22, 30];
axis = [console.x + 4 + lamp.x + lamp_distance, 44, 0];
stage_thickness = 2.4;
cradle_z = stage_thickness - 0.6;
cradle_size = 42;

// Each LED points down at 45 degrees, through the diffuser, at the top faces of the dice.
on_lamp_roof = move([lamp_distance + 16, 0, lid_z + 34]) * turn_y(45);
led_offsets = [[0, -5.5], [0, 5.5]];
lamp_sill = lid_z + 7;
diffuser = [40, 25.5, 0.8];
in_lamp_slot = move([lamp_distance + 1.4, 0, lamp_sill + diffuser.x / 2]) * turn_y(90);

mast = [24, 10];
mast_centre = [0, hood_size / 2 + 3 + mast.y / 2];
mast_screw_z = 16;
sleeve_height = 20;
hood_thickness = 3;
camera_standoff = 10;
lens_drop = lens_length - camera_standoff - hood_thickness;  // below the hood
camera_centre = [-lens_offset, 0];  // the header faces the console
function hood_z(height) = lid_z + height + lens_drop;
function mast_mark(height) = hood_z(height) + sleeve_height - stage_thickness;

module lamp_tower() difference() {
    between([lamp_distance, -lamp.y / 2, 0], [lamp_distance + lamp.x, lamp.y / 2, lamp_sill + diffuser.x]);
    multmatrix(on_lamp_roof) {
        block([100, 100], 0, 50);
        at(led_offsets) rod(5 + fit, -4, 1);
    }
    translate([lamp_distance, 0, lamp_sill]) {
        between([1.2, -diffuser.y / 2 - fit, 0], [1.2 + diffuser.z + 0.4, diffuser.y / 2 + fit, 100]);
        between([-1, -11.5, 0], [2, 11.5, 100]);
    }
    intersection() {
        between([lamp_distance, -11.5, lamp_sill], [lamp_distance + lamp.x - 2, 11.5, 200]);
        multmatrix(on_lamp_roof) block([100, 100], -100, -2.8);
    }
}

module diffuser() block(diffuser, 0, diffuser.z);

module stage() difference() {
    left = console.x - axis.x;
    union() {
        slab(0, stage_thickness) translate([0, console.y / 2 - axis.y]) rounded([-2 * left, console.y], 3);
        between([left, 3 - axis.y, 0], [left + 3, console.y - 3 - axis.y, 5]);
        translate(-axis) at(stage_screws) between([0, -4.5, -9], [3, 4.5, 5]);
        for (angle = [0, 180]) rotate(angle) lamp_tower();
        translate(mast_centre) block(mast + [7, 7], 0, 28);
    }
    block([1, 1] * (cradle_size + 2 * cradle_play), cradle_z, 10);
    translate(-axis) at(stage_screws) rotate(-90) screw_hole(m3_clearance, -1, 4);
    translate(mast_centre) {
        block(mast + 2 * [fit, fit], stage_thickness, 30);
        translate([0, 0, mast_screw_z]) screw_hole(m3_clearance, 0, 20);
    }
}

// The funnel squares up a cube that is dropped in askew; the low rim leaves its sides free to grip.
module cradle() difference() {
    seat = lid_z - cube_size - cradle_z;
    pocket = [1, 1] * (cube_size + 1);
    slab(0, seat + 5) rounded([cradle_size, cradle_size], 3);
    block(pocket, seat, seat + 6);
    hull() {
        block(pocket, seat + 1.5, seat + 2);
        block(pocket + [8, 8], seat + 5.5, seat + 6);
    }
}

// Printed on its back. The top of the carriage's sleeve reads the height on its face.
module mast() difference() {
    between([-mast.x / 2, 0, 0], [mast.x / 2, mast_mark(travel[1]) + 4, mast.y]);
    translate([0, mast_screw_z - stage_thickness]) rod(m3_pilot, -1, mast.y + 1);
    slab(mast.y - 0.6, mast.y + 1) for (height = [travel[0] : 5 : travel[1]]) translate([0, mast_mark(height)]) {
        translate([-10, -0.35]) square([height % 10 == 0 ? 8 : 4, 0.7]);
        if (height % 10 == 0) translate([1.5, 0]) number(height);
    }
}

// The hood is what the lid mirrors into the lens, in place of the ceiling's lights.
module carriage() difference() {
    screws = [for (point = corners(camera_holes)) camera_centre + point];
    back = mast.y / 2 + fit;
    union() {
        slab(0, hood_thickness) rounded([hood_size, hood_size], 3);
        translate(mast_centre) {
            between([-mast.x / 2 - 3.5, -mast.y / 2 - 4, 0], [mast.x / 2 + 3.5, back + 3, sleeve_height]);
            between([-6, 0, 0], [6, back + 6.4, sleeve_height]);
        }
        at(screws) rod(5, 0, hood_thickness + camera_standoff);
    }
    rod(lens_diameter + 2.5, -1, hood_thickness + 1);
    at(screws) rod(m2_pilot, hood_thickness + 2, 50);
    translate(mast_centre) {
        block(mast + 2 * [fit, fit], -1, 50);
        translate([0, 0, sleeve_height / 2]) screw_hole(m3_clearance, 0, 20);
        // An M3 nut drops in from above, a corner downward, and comes to rest in line with the screw.
        between([-2.9, back + 1.2, sleeve_height / 2 - 3.2], [2.9, back + 4, 50]);
    }
}
