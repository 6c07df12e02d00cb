file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core ${binding_sources})
target_link_libraries(core PRIVATE holdfast embind)
set_target_properties(core PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_compile_options(core PRIVATE -Oz)
target_link_options(core PRIVATE
  -msimd128 -fwasm-exceptions -Wno-version-check
  -sMODULARIZE -sEXPORT_NAME=createCore -sENVIRONMENT=web,worker,node
  -sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob,printErr
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0)
if(HOLDFAST_THREADS)
  # Node starts the pool while the table is read. A browser cannot, and its host waits for the pool.
  target_link_options(core PRIVATE
    -sPTHREAD_POOL_SIZE=Module.poolSize -sPTHREAD_POOL_DELAY_LOAD -sDEFAULT_PTHREAD_STACK_SIZE=1MB -Wno-pthreads-mem-growth)
endif()
if(HOLDFAST_QUICK_LINK)
  target_link_options(core PRIVATE -O1 -sASSERTIONS=0 --profiling-funcs)
endif()
