<?xml version="1.0"?>
<!-- A grid in feet. -->
<PAMDataset>
  <SRS a='1,2'>COMPD_CS["a",PROJCS[&quot;b&quot;,UNIT["ft",0.3048],AUTHORITY["EPSG","2222"]],VERT_CS["c",UNIT["m",1]]]</SRS>
  <GeoTransform>500, 10, 0, 800, 0, -10</GeoTransform>
  <GCPList/>
  <PAMRasterBand band="1">
    <Description><![CDATA[<a>]]></Description>
    <NoDataValue>2</NoDataValue>
    <Offset>10</Offset>
    <Scale>0.5</Scale>
    <UnitType>ft</UnitType>
  </PAMRasterBand>
</PAMDataset>
