#pragma once

#include "sandtable/geometry/pose.hpp"

// Boost 1.74's geometry headers include others that it has deprecated itself.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/geometries/register/point.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(sandtable::Vec, double, boost::geometry::cs::cartesian, x, y)
