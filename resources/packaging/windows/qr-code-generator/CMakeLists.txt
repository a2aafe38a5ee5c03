# The QR Code generator comes with no CMake project.
cmake_minimum_required(VERSION 3.25)
project(qrcodegen LANGUAGES CXX)

add_library(qrcodegencpp ${SOURCE}/cpp/qrcodegen.cpp)
install(TARGETS qrcodegencpp)
install(FILES ${SOURCE}/cpp/qrcodegen.hpp DESTINATION include/qrcodegen)
