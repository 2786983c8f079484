// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721Receiver {
    function onERC721Received(address operator, address from, uint256 id, bytes calldata data) external returns (bytes4);
}

/// @notice Membership passes that share equally in the royalties paid in while they exist.
contract RoyaltyPass {
    uint256 public constant MAX_SUPPLY = 2_000;
    uint256 public constant PRICE = 0.05 ether;
    address public immutable artist;
    uint256 public totalSupply;
    uint256 public revenuePerPass;
    uint256 public artistBalance;
    mapping(uint256 => address) public ownerOf;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public getApproved;
    mapping(uint256 => uint256) public checkpoint;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed spender, uint256 indexed id);

    constructor() {
        artist = msg.sender;
    }

    function distribute() external payable {
        require(totalSupply > 0, "no holders");
        revenuePerPass += msg.value / totalSupply;
        artistBalance += msg.value % totalSupply;
    }

    function mint(address to) external payable returns (uint256 id) {
        require(msg.value == PRICE, "wrong payment");
        require(totalSupply < MAX_SUPPLY, "sold out");
        artistBalance += msg.value;
        id = ++totalSupply;
        checkpoint[id] = revenuePerPass;
        _issue(to, id);
    }

    function claim(uint256 id) external {
        require(ownerOf[id] == msg.sender, "not owner");
        uint256 amount = revenuePerPass - checkpoint[id];
        checkpoint[id] = revenuePerPass;
        _send(msg.sender, amount);
    }

    function withdrawSales() external {
        require(msg.sender == artist, "not artist");
        uint256 amount = artistBalance;
        artistBalance = 0;
        _send(artist, amount);
    }

    function approve(address spender, uint256 id) external {
        require(ownerOf[id] == msg.sender, "not owner");
        getApproved[id] = spender;
        emit Approval(msg.sender, spender, id);
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(from == ownerOf[id] && to != address(0), "bad transfer");
        require(msg.sender == from || msg.sender == getApproved[id], "not authorised");
        delete getApproved[id];
        --balanceOf[from];
        ++balanceOf[to];
        ownerOf[id] = to;
        emit Transfer(from, to, id);
    }

    function _issue(address to, uint256 id) private {
        require(to != address(0), "zero recipient");
        ownerOf[id] = to;
        ++balanceOf[to];
        emit Transfer(address(0), to, id);
        if (to.code.length > 0) {
            bytes4 answer = IERC721Receiver(to).onERC721Received(msg.sender, address(0), id, "");
            require(answer == IERC721Receiver.onERC721Received.selector, "receiver refused");
        }
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
