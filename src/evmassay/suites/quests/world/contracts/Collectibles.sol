// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface CollectibleHooks {
    function onERC721Received(address, address, uint256, bytes calldata) external returns (bytes4);
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external returns (bytes4);
    function onERC1155BatchReceived(address, address, uint256[] calldata, uint256[] calldata, bytes calldata)
        external
        returns (bytes4);
}

contract Operators {
    mapping(address => mapping(address => bool)) public isApprovedForAll;

    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function _actsFor(address owner) internal view returns (bool) {
        return msg.sender == owner || isApprovedForAll[owner][msg.sender];
    }
}

contract Erc721 is Operators {
    string public name;
    string public symbol;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public getApproved;
    mapping(uint256 => address) private owners;

    event Transfer(address indexed from, address indexed to, uint256 indexed id);
    event Approval(address indexed owner, address indexed spender, uint256 indexed id);

    constructor(string memory name_, string memory symbol_, address holder) {
        (name, symbol) = (name_, symbol_);
        _mint(holder, 10);
    }

    /// For a problem's set-up, which alone can send from the zero address.
    function mint(address to, uint256 count) external {
        require(msg.sender == address(0), "caller is not the minter");
        _mint(to, count);
    }

    function _mint(address to, uint256 count) private {
        balanceOf[to] += count;
        for (; count > 0; count--) {
            owners[++totalSupply] = to;
            emit Transfer(address(0), to, totalSupply);
        }
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0x80ac58cd || id == 0x5b5e139f;
    }

    function ownerOf(uint256 id) public view returns (address owner) {
        owner = owners[id];
        require(owner != address(0), "no such token");
    }

    function tokenURI(uint256 id) external view returns (string memory digits) {
        ownerOf(id);
        for (; id > 0; id /= 10) digits = string(abi.encodePacked(uint8(48 + id % 10), digits));
        return string.concat("ipfs://QmTest/", digits);
    }

    function approve(address spender, uint256 id) external {
        require(_actsFor(ownerOf(id)), "caller is not the owner or an operator");
        getApproved[id] = spender;
        emit Approval(owners[id], spender, id);
    }

    function transferFrom(address from, address to, uint256 id) public {
        require(ownerOf(id) == from, "transfer from the wrong owner");
        require(_actsFor(from) || getApproved[id] == msg.sender, "caller is not the owner or approved");
        require(to != address(0), "transfer to the zero address");
        delete getApproved[id];
        balanceOf[from]--;
        balanceOf[to]++;
        owners[id] = to;
        emit Transfer(from, to, id);
    }

    function safeTransferFrom(address from, address to, uint256 id) external {
        safeTransferFrom(from, to, id, "");
    }

    function safeTransferFrom(address from, address to, uint256 id, bytes memory data) public {
        transferFrom(from, to, id);
        if (to.code.length == 0) return;
        bytes4 answer = CollectibleHooks(to).onERC721Received(msg.sender, from, id, data);
        require(answer == CollectibleHooks.onERC721Received.selector, "the receiver refused");
    }
}

contract Erc1155 is Operators {
    mapping(address => mapping(uint256 => uint256)) public balanceOf;
    /// What the last transfer carried, which a receiver without code would leave no trace of.
    string public lastData;

    event TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value);
    event TransferBatch(
        address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values
    );

    constructor(address holder) {
        (balanceOf[holder][1], balanceOf[holder][2], balanceOf[holder][3]) = (1000, 500, 100);
    }

    function supportsInterface(bytes4 id) external pure returns (bool) {
        return id == 0x01ffc9a7 || id == 0xd9b67a26;
    }

    function balanceOfBatch(address[] memory owners, uint256[] memory ids) external view returns (uint256[] memory) {
        for (uint256 i; i < ids.length; i++) ids[i] = balanceOf[owners[i]][ids[i]];
        return ids;
    }

    function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes memory data) external {
        _move(from, to, id, amount, data);
        emit TransferSingle(msg.sender, from, to, id, amount);
        if (to.code.length == 0) return;
        bytes4 answer = CollectibleHooks(to).onERC1155Received(msg.sender, from, id, amount, data);
        require(answer == CollectibleHooks.onERC1155Received.selector, "the receiver refused");
    }

    function safeBatchTransferFrom(
        address from, address to, uint256[] memory ids, uint256[] memory amounts, bytes memory data
    ) external {
        require(ids.length == amounts.length, "lengths differ");
        for (uint256 i; i < ids.length; i++) _move(from, to, ids[i], amounts[i], data);
        emit TransferBatch(msg.sender, from, to, ids, amounts);
        if (to.code.length == 0) return;
        bytes4 answer = CollectibleHooks(to).onERC1155BatchReceived(msg.sender, from, ids, amounts, data);
        require(answer == CollectibleHooks.onERC1155BatchReceived.selector, "the receiver refused");
    }

    function _move(address from, address to, uint256 id, uint256 amount, bytes memory data) private {
        require(_actsFor(from), "caller is not the owner or an operator");
        require(to != address(0), "transfer to the zero address");
        require(balanceOf[from][id] >= amount, "transfer amount exceeds balance");
        balanceOf[from][id] -= amount;
        balanceOf[to][id] += amount;
        lastData = string(data);
    }
}
