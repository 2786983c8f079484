// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract DepositNotes {
    struct Note { address owner; address approved; uint256 amount; uint256 maturity; uint256 ask; }
    IERC20 public immutable asset;
    Note[] public notes;

    constructor(IERC20 a) { asset = a; }

    modifier onlyHolder(uint256 id) { require(notes[id].owner == msg.sender, "holder"); _; }

    function mint(uint256 amount, uint256 term) external returns (uint256) {
        require(amount > 0 && term <= 730 days, "params");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
        notes.push(Note(msg.sender, address(0), amount, block.timestamp + term, 0));
        return notes.length - 1;
    }

    function approve(address spender, uint256 id) external onlyHolder(id) {
        notes[id].approved = spender;
    }

    function setAsk(uint256 id, uint256 ask) external onlyHolder(id) {
        notes[id].ask = ask;
    }

    function transfer(address to, uint256 id) external {
        Note storage n = notes[id];
        require(msg.sender == n.owner || msg.sender == n.approved, "auth");
        require(to != address(0), "zero");
        n.owner = to;
        n.approved = address(0);
        n.ask = 0;
    }

    function buy(uint256 id, uint256 maxPrice) external {
        Note storage n = notes[id];
        (address seller, uint256 price) = (n.owner, n.ask);
        require(price > 0 && price <= maxPrice, "price");
        n.owner = msg.sender;
        n.approved = address(0);
        n.ask = 0;
        require(asset.transferFrom(msg.sender, seller, price), "transfer");
    }

    function redeem(uint256 id) external onlyHolder(id) {
        Note memory n = notes[id];
        require(block.timestamp >= n.maturity, "early");
        delete notes[id];
        require(asset.transfer(msg.sender, n.amount), "transfer");
    }
}
