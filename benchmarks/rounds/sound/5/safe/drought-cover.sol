// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Fully funded rainfall cover for one season. A dry season pays ten times the premium;
/// otherwise the underwriter keeps it. Sales close a month before the season starts.
contract DroughtCover {
    enum Outcome { Pending, Dry, Wet, Unreported }

    address public immutable underwriter = msg.sender;
    address public immutable station;
    uint256 public immutable thresholdMm;
    uint256 public capital;
    uint256 public immutable salesEnd = block.timestamp + 30 days;
    uint256 public immutable seasonEnd = block.timestamp + 150 days;
    uint256 public premiums;
    Outcome public outcome;
    mapping(address => uint256) public premiumOf;
    mapping(address => uint256) public credit;

    constructor(address station_, uint256 thresholdMm_) payable {
        require(station_ != address(0) && station_ != msg.sender, "station");
        station = station_;
        thresholdMm = thresholdMm_;
        capital = msg.value;
    }

    function addCapital() external payable {
        require(msg.sender == underwriter && block.timestamp < salesEnd, "denied");
        capital += msg.value;
    }

    function insure() external payable {
        require(block.timestamp < salesEnd && msg.value > 0, "closed");
        premiums += msg.value;
        require(premiums * 10 <= capital, "no capacity");
        premiumOf[msg.sender] += msg.value;
    }

    function report(uint256 rainfallMm) external {
        require(msg.sender == station, "denied");
        require(block.timestamp >= seasonEnd && block.timestamp < seasonEnd + 30 days, "window");
        _close(rainfallMm < thresholdMm ? Outcome.Dry : Outcome.Wet);
    }

    function lapse() external {
        require(block.timestamp >= seasonEnd + 30 days, "early");
        _close(Outcome.Unreported);
    }

    function claim() external {
        require(_multiple() > 0, "nothing due");
        credit[msg.sender] += premiumOf[msg.sender] * _multiple();
        premiumOf[msg.sender] = 0;
    }

    function _close(Outcome result) private {
        require(outcome == Outcome.Pending, "closed");
        outcome = result;
        credit[underwriter] += capital + premiums - premiums * _multiple();
    }

    function _multiple() private view returns (uint256) {
        return outcome == Outcome.Dry ? 10 : outcome == Outcome.Unreported ? 1 : 0;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
