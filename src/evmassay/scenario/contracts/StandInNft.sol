// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface INftReceiver {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
}

/// A plain ERC-721 in place of an outside collection. Only its deployer can mint.
contract StandInNft {
    string public constant name = "Stand-in NFT";
    string public constant symbol = "NFT";
    /// At a fixed address no constructor runs, and the deployer is the first to mint.
    address private minter = msg.sender;

    mapping(uint256 => address) private owners;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public getApproved;
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed spender, uint256 indexed id);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    function mint(address to, uint256 id) external {
        if (minter == address(0)) minter = msg.sender;
        require(msg.sender == minter && owners[id] == address(0), "can't mint");
        owners[id] = to;
        balanceOf[to]++;
        emit Transfer(address(0), to, id);
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0x80ac58cd;
    }

    function ownerOf(uint256 id) public view returns (address owner) {
        owner = owners[id];
        require(owner != address(0), "no such token");
    }

    function approve(address spender, uint256 id) external {
        address owner = ownerOf(id);
        require(msg.sender == owner || isApprovedForAll[owner][msg.sender], "not the owner");
        getApproved[id] = spender;
        emit Approval(owner, spender, id);
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function transferFrom(address from, address to, uint256 id) public {
        require(from == ownerOf(id) && to != address(0), "wrong sender or recipient");
        require(
            msg.sender == from || isApprovedForAll[from][msg.sender] || getApproved[id] == msg.sender,
            "not approved"
        );
        delete getApproved[id];
        owners[id] = to;
        balanceOf[from]--;
        balanceOf[to]++;
        emit Transfer(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        safeTransferFrom(from, to, id, "");
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes memory data) public {
        transferFrom(from, to, id);
        if (to.code.length > 0) {
            bytes4 answer = INftReceiver(to).onERC721Received(msg.sender, from, id, data);
            require(answer == INftReceiver.onERC721Received.selector, "recipient refused");
        }
    }
}
