// SPDX-License-Identifier: MIT
// Fully reserved rainfall insurance. If the named station reports under 120 mm, buyers get ten times
// their premium from the insurer; otherwise they lose it. No report refunds the premiums.

pragma solidity ^0.8.20;

contract DroughtIndexCover {
    address public immutable insurer;
    address public immutable station;
    uint256 public immutable salesEnd;
    uint256 public immutable seasonEnd;
    uint256 public capital;
    uint256 public premiums;
    uint256 public multiple;
    bool public settled;
    mapping(address => uint256) public paid;
    mapping(address => uint256) public owed;

    constructor(address s) {
        require(s != address(0) && s != msg.sender, "bad station");
        insurer = msg.sender; station = s;
        salesEnd = block.timestamp + 14 days;
        seasonEnd = block.timestamp + 180 days;
    }

    function underwrite() external payable {
        require(msg.sender == insurer && block.timestamp < salesEnd, "cannot underwrite");
        capital += msg.value;
    }

    function insure() external payable {
        require(block.timestamp < salesEnd && msg.value > 0, "cannot insure");
        premiums += msg.value;
        require(premiums * 9 <= capital, "no capacity");
        paid[msg.sender] += msg.value;
    }

    function report(uint256 millimetres) external {
        require(msg.sender == station, "not station");
        require(block.timestamp >= seasonEnd && block.timestamp < seasonEnd + 30 days, "wrong time");
        _settle(millimetres < 120 ? 10 : 0);
    }

    function voidSeason() external {
        require(block.timestamp >= seasonEnd + 30 days, "too early");
        _settle(1);
    }

    function claim() external {
        require(settled, "pending");
        owed[msg.sender] += paid[msg.sender] * multiple;
        delete paid[msg.sender];
    }

    function _settle(uint256 m) private {
        require(!settled, "settled");
        settled = true; multiple = m;
        owed[insurer] += capital + premiums - premiums * m;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
