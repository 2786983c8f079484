// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Hands small amounts of ether to newcomers on an app chain, so that they can pay for their first calls.
/// Anyone may ask on behalf of any address, since a newcomer has no gas to ask with.
contract GasFaucet {
    uint256 public constant COOLDOWN = 24 hours;
    uint256 public constant LARGEST_DRIP = 50_000_000 gwei;

    address public sponsor;
    uint256 public dripSize;
    bool public open = true;
    mapping(address => uint256) public nextDripAt;

    event Refilled(uint256 amount);
    event Dripped(address indexed to, uint256 amount);
    event Reconfigured(uint256 dripSize, bool open);

    modifier onlySponsor() {
        require(msg.sender == sponsor, "sponsor only");
        _;
    }

    constructor() {
        sponsor = msg.sender;
        dripSize = LARGEST_DRIP / 2;
    }

    function refill() external payable onlySponsor {
        emit Refilled(msg.value);
    }

    function configure(uint256 newDripSize, bool isOpen) external onlySponsor {
        require(newDripSize > 0 && newDripSize <= LARGEST_DRIP, "drip out of range");
        dripSize = newDripSize;
        open = isOpen;
        emit Reconfigured(newDripSize, isOpen);
    }

    function handOver(address newSponsor) external onlySponsor {
        require(newSponsor != address(0), "no sponsor");
        sponsor = newSponsor;
    }

    function dripsLeft() external view returns (uint256) {
        return address(this).balance / dripSize;
    }

    function drip(address payable to) external {
        require(open, "faucet is closed");
        require(block.timestamp >= nextDripAt[to], "come back later");
        nextDripAt[to] = block.timestamp + COOLDOWN;
        emit Dripped(to, dripSize);
        (bool delivered,) = to.call{value: dripSize}("");
        require(delivered, "not delivered");
    }

    function empty() external onlySponsor {
        open = false;
        (bool delivered,) = sponsor.call{value: address(this).balance}("");
        require(delivered, "not delivered");
    }
}
