// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract Gallery is ReentrancyGuard {
    struct Listing {
        address seller;
        IERC721 nft;
        uint256 tokenId;
        uint256 price;
    }

    uint256 public constant FEE_BPS = 200;
    address public immutable treasury;
    uint256 public listingCount;
    mapping(uint256 => Listing) public listings;
    mapping(address => uint256) public proceeds;

    event Listed(uint256 indexed id, address indexed nft, uint256 tokenId, uint256 price);
    event Sold(uint256 indexed id, address indexed buyer, uint256 price);

    constructor(address treasury_) {
        treasury = treasury_;
    }

    function list(IERC721 nft, uint256 tokenId, uint256 price) external nonReentrant returns (uint256 id) {
        require(price > 0, "price");
        id = ++listingCount;
        listings[id] = Listing(msg.sender, nft, tokenId, price);
        nft.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(id, address(nft), tokenId, price);
    }

    function lowerPrice(uint256 id, uint256 price) external nonReentrant {
        Listing storage l = listings[id];
        require(l.seller == msg.sender, "not seller");
        require(price > 0 && price < l.price, "price");
        l.price = price;
    }

    function delist(uint256 id) external nonReentrant {
        Listing memory l = listings[id];
        require(l.seller == msg.sender, "not seller");
        delete listings[id];
        l.nft.safeTransferFrom(address(this), msg.sender, l.tokenId);
    }

    function buy(uint256 id) external payable nonReentrant {
        _creditChange(_purchase(id));
    }

    function buyMany(uint256[] calldata ids) external payable nonReentrant {
        uint256 spent;
        for (uint256 i; i < ids.length; ++i) spent += _purchase(ids[i]);
        _creditChange(spent);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }

    function _purchase(uint256 id) internal returns (uint256) {
        Listing memory l = listings[id];
        require(l.seller != address(0), "not listed");
        require(msg.value >= l.price, "underpaid");
        delete listings[id];
        uint256 fee = (l.price * FEE_BPS) / 10_000;
        proceeds[treasury] += fee;
        proceeds[l.seller] += l.price - fee;
        l.nft.safeTransferFrom(address(this), msg.sender, l.tokenId);
        emit Sold(id, msg.sender, l.price);
        return l.price;
    }

    function _creditChange(uint256 spent) internal {
        if (msg.value > spent) proceeds[msg.sender] += msg.value - spent;
    }
}
