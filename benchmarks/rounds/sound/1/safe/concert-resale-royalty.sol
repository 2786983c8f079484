// SPDX-License-Identifier: MIT
// Numbered concert seats with a built-in resale market capped at 150% of face value.
// The band takes 10% of each resale; resellers may profit or sell at a loss.

pragma solidity ^0.8.20;

contract ConcertResaleRoyalty {
    address public immutable band;
    uint256 public immutable face;
    uint256 public immutable showtime;
    mapping(uint256 => address) public holder;
    mapping(uint256 => uint256) public asking;
    mapping(address => uint256) public owed;

    event Sold(uint256 indexed seat, address indexed buyer, uint256 price);

    constructor(uint256 f, uint256 time) {
        require(f > 0 && time > block.timestamp, "bad show");
        band = msg.sender; face = f; showtime = time;
    }

    function buyNew(uint256 seat) external payable {
        require(block.timestamp < showtime && seat < 2000 && holder[seat] == address(0), "unavailable");
        require(msg.value == face, "wrong price");
        holder[seat] = msg.sender;
        owed[band] += face;
        emit Sold(seat, msg.sender, face);
    }

    // A price of zero takes the seat off sale.
    function list(uint256 seat, uint256 price) external {
        require(holder[seat] == msg.sender && price <= face * 3 / 2, "cannot list");
        asking[seat] = price;
    }

    function buyResale(uint256 seat) external payable {
        require(block.timestamp < showtime && msg.value > 0 && msg.value == asking[seat], "unavailable");
        uint256 royalty = msg.value / 10;
        owed[band] += royalty;
        owed[holder[seat]] += msg.value - royalty;
        holder[seat] = msg.sender;
        delete asking[seat];
        emit Sold(seat, msg.sender, msg.value);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
