/* The JSON of `devices` and `probe`. */
#pragma once

#include "report/json/writer.h"
#include "report/listing.h"

/* The field "devices", inside an open object. */
void rl_json_devices(RlJson *json, const GPtrArray *devices);

/* A root object with that field alone. */
void rl_json_devices_root(RlJson *json, const GPtrArray *devices);

/* The whole root object. */
void rl_json_listing(RlJson *json, const RlDeviceListing *listing);
