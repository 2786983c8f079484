// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

contract GalleryAuction {
    struct Lot { address seller; uint256 tokenId; uint256 reserve; uint256 end; address leader; uint256 top; bool settled; }

    IERC721 public immutable art;
    Lot[] public lots;
    mapping(uint256 => mapping(address => uint256)) public committed;
    mapping(address => uint256) public proceeds;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC721 art_) {
        art = art_;
    }

    function consign(uint256 tokenId, uint256 reserve) external nonReentrant returns (uint256) {
        lots.push(Lot(msg.sender, tokenId, reserve, block.timestamp + 3 days, address(0), 0, false));
        art.transferFrom(msg.sender, address(this), tokenId);
        return lots.length - 1;
    }

    function bid(uint256 id) external payable nonReentrant {
        Lot storage l = lots[id];
        require(block.timestamp < l.end, "closed");
        uint256 total = committed[id][msg.sender] + msg.value;
        require(total >= l.reserve && total > l.top, "too low");
        committed[id][msg.sender] = total;
        l.leader = msg.sender;
        l.top = total;
    }

    function retrieve(uint256 id) external nonReentrant {
        Lot storage l = lots[id];
        require(msg.sender != l.leader || block.timestamp >= l.end, "leading");
        uint256 amount = committed[id][msg.sender];
        committed[id][msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function settle(uint256 id) external nonReentrant {
        Lot storage l = lots[id];
        require(block.timestamp >= l.end && !l.settled, "not due");
        l.settled = true;
        committed[id][l.leader] = 0;
        proceeds[l.seller] += l.top;
        art.transferFrom(address(this), l.leader == address(0) ? l.seller : l.leader, l.tokenId);
    }

    function collect() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _pay(msg.sender, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
