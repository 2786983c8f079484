// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

/// Divides the ether that it receives between an artist and her label. Deployed as a minimal clone.
contract Splitter {
    uint256 public constant WHOLE = 10_000;

    address public artist;
    address public label;
    uint256 public artistShare;
    uint256 public artistPaid;
    uint256 public labelPaid;

    event Received(address indexed from, uint256 amount);
    event PaidOut(address indexed to, uint256 amount);

    constructor() {
        artist = address(1);
    }

    receive() external payable {
        emit Received(msg.sender, msg.value);
    }

    function init(address artist_, address label_, uint256 artistShare_) external {
        require(artist == address(0), "Splitter: in use");
        require(artist_ != address(0) && label_ != address(0), "Splitter: no party");
        require(artistShare_ <= WHOLE, "Splitter: share too large");
        artist = artist_;
        label = label_;
        artistShare = artistShare_;
    }

    function lifetimeIncome() public view returns (uint256) {
        return address(this).balance + artistPaid + labelPaid;
    }

    function payArtist() external {
        uint256 amount = lifetimeIncome() * artistShare / WHOLE - artistPaid;
        artistPaid += amount;
        emit PaidOut(artist, amount);
        Address.sendValue(payable(artist), amount);
    }

    function payLabel() external {
        uint256 amount = lifetimeIncome() * (WHOLE - artistShare) / WHOLE - labelPaid;
        labelPaid += amount;
        emit PaidOut(label, amount);
        Address.sendValue(payable(label), amount);
    }
}
